#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace remelt::cast {

using Vector = std::array<double, 3>;  ///< x, y, z; z is up [m]
using CellIndex = std::uint32_t;       ///< i + nx (j + ny k)
using BodyIndex = std::uint8_t;

inline constexpr BodyIndex mould_body = 0;    ///< all that no other body takes
inline constexpr BodyIndex casting_body = 1;  ///< chills and cores follow
inline constexpr BodyIndex cut_cell = 255;

/// A Cartesian grid. Cells are cubes around the casting, and may grow outwards through the mould.
struct Grid {
  std::array<std::vector<double>, 3> edges;  ///< ascending along each axis [m]

  [[nodiscard]] std::size_t count(std::size_t axis) const { return edges[axis].size() - 1; }
  [[nodiscard]] std::size_t cells() const { return count(0) * count(1) * count(2); }
  [[nodiscard]] double width(std::size_t axis, std::size_t i) const {
    return edges[axis][i + 1] - edges[axis][i];
  }
  [[nodiscard]] CellIndex index(std::size_t i, std::size_t j, std::size_t k) const {
    return static_cast<CellIndex>(i + (count(0) * (j + (count(1) * k))));
  }
  [[nodiscard]] std::array<std::size_t, 3> place(CellIndex cell) const {
    return {cell % count(0), cell / count(0) % count(1), cell / (count(0) * count(1))};
  }
};

/// The part of a cut cell that one body takes. All are shares of the cell, from 0 to 1.
struct Piece {
  CellIndex cell = 0;
  BodyIndex body = 0;
  float volume = 0;                 ///< above 0
  std::array<float, 6> openings{};  ///< this body's share of the faces -x, +x, -y, +y, -z, +z
};

/// Where two bodies touch: their surface within one cell, or on the face between two.
struct Patch {
  std::array<BodyIndex, 2> bodies{};  ///< ascending
  std::array<CellIndex, 2> cells{};   ///< for each body, a cell that holds some of it
  float area = 0;                     ///< the true one [m2]
  std::array<float, 3> centre{};      ///< from the grid's low corner [m]
  std::array<float, 3> normal{};      ///< unit, from the first body into the second
};

/// Bodies on a grid, with true volumes and areas.
struct Voxels {
  Grid grid;
  std::vector<BodyIndex> bodies;  ///< of each cell, or cut_cell
  std::vector<Piece> pieces;      ///< of the cut cells, by cell and then body
  std::vector<Patch> patches;     ///< none on the grid's outside
};

}  // namespace remelt::cast
