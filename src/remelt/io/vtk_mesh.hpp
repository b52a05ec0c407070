#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace remelt::io {

/// Numbers in one of VTK's types, so that an array is written back as it came.
using MeshValues =
    std::variant<std::vector<float>, std::vector<double>, std::vector<std::int8_t>,
                 std::vector<std::uint8_t>, std::vector<std::int16_t>, std::vector<std::uint16_t>,
                 std::vector<std::int32_t>, std::vector<std::uint32_t>, std::vector<std::int64_t>,
                 std::vector<std::uint64_t>>;

[[nodiscard]] inline std::size_t size_of(const MeshValues& values) {
  return std::visit([](const auto& numbers) { return numbers.size(); }, values);
}

struct MeshArray {
  std::string name;
  MeshValues values;  ///< the components of one point or cell stand together
  std::size_t components = 1;
};

inline constexpr std::uint8_t vtk_hexahedron = 12;

/// An unstructured mesh of any cells, laid out as VTK has it, with named arrays.
struct FieldMesh {
  MeshValues points;                               ///< x, y and z of each
  MeshValues connectivity;                         ///< the points of each cell, end to end
  MeshValues offsets;                              ///< where each cell ends in connectivity
  MeshValues types = std::vector<std::uint8_t>();  ///< VTK's number for each cell's shape
  std::vector<MeshArray> point_arrays;
  std::vector<MeshArray> cell_arrays;
  std::vector<MeshArray> field_arrays;  ///< of the mesh as a whole

  [[nodiscard]] std::size_t point_count() const { return size_of(points) / 3; }
  [[nodiscard]] std::size_t cell_count() const { return size_of(types); }
};

}  // namespace remelt::io
