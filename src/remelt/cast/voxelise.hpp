#pragma once

#include <span>

#include "remelt/cast/shapes.hpp"
#include "remelt/cast/voxels.hpp"
#include "remelt/core/control.hpp"

namespace remelt::cast {

/// The solids on a grid, which they may reach beyond. Meshes must be closed (require_closed).
/// The result does not depend on the thread count.
[[nodiscard]] Voxels voxelise(std::span<const Solid> solids, Grid grid,
                              const Control& control = {});

}  // namespace remelt::cast
