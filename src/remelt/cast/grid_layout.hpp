#pragma once

#include <span>

#include "remelt/cast/shapes.hpp"
#include "remelt/cast/voxels.hpp"

namespace remelt::cast {

inline constexpr double most_cells = 400e6;
inline constexpr double bytes_per_cell = 64;  ///< what a whole simulation may take

/// Cubes of edge `cell` over the casting and its inserts and two cells more, with a corner on the
/// casting's low corner. From there the cells grow, to end `wall` beyond the casting's bounding
/// box, or at an insert that sticks out further. Lengths are in m; `wall` may be 0.
/// Throws InputError if there is no casting, or for a grid beyond most_cells or the memory.
[[nodiscard]] Grid lay_grid(std::span<const Solid> solids, double cell, double wall);

/// A round cell size that puts 8 cells across the casting's thin walls where that is cheap, and
/// else 4, as far as a few million cells allow. Only a tiny part gets under 0.25 mm [m].
[[nodiscard]] double choose_cell(std::span<const Solid> solids);

}  // namespace remelt::cast
