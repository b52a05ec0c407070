#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "remelt/cast/solidification.hpp"

namespace remelt::model {

inline constexpr std::size_t max_last_places = 100;

/// Where pools of liquid end, and shrinkage is therefore likely.
struct LastPlaces {
  std::vector<std::size_t> cells;   ///< positions in the list of metal cells, the latest first
  std::vector<std::uint8_t> marks;  ///< of each metal cell: its place's number from 1, or 0
  std::size_t found = 0;            ///< including those beyond max_last_places
};

/// The maxima of the solidus time that were cut off from every later one for the last 3 % of their
/// time. The cells of that last 3 % are marked. Cells that have not frozen count as the latest.
[[nodiscard]] LastPlaces last_places(const cast::Grid& grid,
                                     std::span<const cast::MetalCell> cells);

}  // namespace remelt::model
