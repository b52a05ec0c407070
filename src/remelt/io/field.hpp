#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/table.hpp"
#include "remelt/io/vtk_mesh.hpp"

namespace remelt::io {

using Position = std::array<double, 3>;

/// Whether a number can be a length in any unit. Within this bound a volume fits a float.
[[nodiscard]] inline bool is_coordinate(double value) { return value >= -1e10 && value <= 1e10; }

[[nodiscard]] inline double number_at(const MeshValues& values, std::size_t i) {
  return std::visit([i](const auto& numbers) { return static_cast<double>(numbers[i]); }, values);
}

/// A box of a regular lattice, whose points and cells are numbered along x first.
struct Extent {
  std::array<std::int64_t, 6> bounds{};  ///< the first and last point along each axis

  /// A flat axis has one layer of cells.
  [[nodiscard]] std::size_t along(std::size_t axis, bool cells) const {
    const auto steps = static_cast<std::size_t>(bounds[(2 * axis) + 1] - bounds[2 * axis]);
    return cells && steps > 0 ? steps : steps + 1;
  }
  [[nodiscard]] std::size_t count(bool cells) const {
    return along(0, cells) * along(1, cells) * along(2, cells);
  }
  [[nodiscard]] std::array<std::size_t, 3> place(std::size_t i, bool cells) const {
    const std::size_t row = i / along(0, cells);
    return {i % along(0, cells), row % along(1, cells), row / along(1, cells)};
  }
  [[nodiscard]] bool is_flat(std::size_t axis) const { return along(axis, false) == 1; }
};

struct Lattice {
  Extent extent;
  Position origin{};
  Position spacing{1, 1, 1};
  std::array<double, 9> direction{1, 0, 0, 0, 1, 0, 0, 0, 1};
};

/// Another program's result: arrays on a mesh, on a lattice or on bare points.
struct MeshField {
  std::string source;
  FieldMesh mesh;  ///< with a lattice, only its arrays are filled
  std::optional<Lattice> lattice;
  std::array<std::string, 3> axes{"x", "y", "z"};
  Table labels;  ///< the text columns of CSV points
  std::vector<std::string> notes;

  [[nodiscard]] std::size_t count(bool cells) const {
    if (lattice) return lattice->extent.count(cells);
    return cells ? mesh.cell_count() : mesh.point_count();
  }
  [[nodiscard]] const std::vector<MeshArray>& arrays(bool cells) const {
    return cells ? mesh.cell_arrays : mesh.point_arrays;
  }
  /// Where a cell's points begin and end in the mesh's connectivity.
  [[nodiscard]] std::array<std::size_t, 2> corners(std::size_t cell) const {
    return {cell == 0 ? 0 : static_cast<std::size_t>(number_at(mesh.offsets, cell - 1)),
            static_cast<std::size_t>(number_at(mesh.offsets, cell))};
  }
  [[nodiscard]] std::size_t point_of(std::size_t corner) const {
    return static_cast<std::size_t>(number_at(mesh.connectivity, corner));
  }
  /// Of a point, or the mean of a cell's points.
  [[nodiscard]] Position position(std::size_t i, bool cells) const;
};

/// Calls work(begin, end) in parallel on fixed stretches that cover 0 to count.
void for_stretches(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace remelt::io
