#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "remelt/cast/voxels.hpp"

namespace remelt::cast {

/// Metal in a box of equal cells, numbered along x first. Lengths are in any one unit.
struct Blocks {
  using Place = std::array<std::size_t, 3>;

  Vector origin{};  ///< the first cell's centre
  Vector step{};
  Place counts{};
  std::vector<float> metal;                ///< each cell's share
  std::vector<std::vector<float>> values;  ///< of each quantity, in each cell

  [[nodiscard]] std::size_t index(const Place& at) const {
    return at[0] + (counts[0] * (at[1] + (counts[1] * at[2])));
  }
  [[nodiscard]] Place place(std::size_t cell) const {
    return {cell % counts[0], cell / counts[0] % counts[1], cell / (counts[0] * counts[1])};
  }
  /// Makes every cell, without metal.
  void allocate(std::size_t quantities) {
    metal.assign(counts[0] * counts[1] * counts[2], 0);
    values.assign(quantities, metal);
  }
};

/// A closed surface, for looking at.
struct Skin {
  std::vector<Vector> corners;
  std::vector<std::array<std::uint32_t, 3>> faces;  ///< anticlockwise from outside
  std::vector<std::vector<double>> values;          ///< of each quantity, just under each corner
};

/// The metal's surface, by Gibson's surface nets (1998). Beyond most_faces, neighbouring corners
/// that face the same way are merged, so the two sides of a thin wall stay apart.
[[nodiscard]] Skin skin_of(const Blocks& blocks, std::size_t most_faces);

}  // namespace remelt::cast
