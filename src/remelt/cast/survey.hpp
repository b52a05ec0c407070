#pragma once

#include <optional>
#include <span>
#include <vector>

#include "remelt/cast/shapes.hpp"
#include "remelt/cast/voxels.hpp"

namespace remelt::cast {

/// A place on the casting's surface, and the wall behind it.
struct WallSample {
  Vector place{};
  double thickness = 0;  ///< along the normal [m]
  double area = 0;       ///< of the surface that it stands for [m2]
};

/// The casting as drawn, after unions and cuts, without a grid.
struct Survey {
  double volume = 0;              ///< [m3]
  double area = 0;                ///< [m2]
  Box bounds;                     ///< of the casting's solids, before any cut
  std::vector<WallSample> walls;  ///< thinnest first; none where the surface only meets an edge
};

struct ThinWalls {
  double thinnest = 0;       ///< [m]
  double surface_share = 0;  ///< of the casting's, from 0 to 1
  Vector place{};            ///< on the thinnest wall
};

/// Throws InputError if there is no casting, or the later solids leave nothing of it.
[[nodiscard]] Survey survey(std::span<const Solid> solids);

/// The walls under two cells thick, if there are any.
[[nodiscard]] std::optional<ThinWalls> thin_walls(const Survey& casting, double cell);

/// What the grid holds of a body [m3].
[[nodiscard]] double volume_on_grid(const Voxels& voxels, BodyIndex body = casting_body);

/// The area over which a body touches others [m2].
[[nodiscard]] double area_on_grid(const Voxels& voxels, BodyIndex body = casting_body);

/// Its surface counts as part of the casting.
[[nodiscard]] bool in_casting(std::span<const Solid> solids, const Vector& point);

}  // namespace remelt::cast
