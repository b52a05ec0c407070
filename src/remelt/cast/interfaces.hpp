#pragma once

#include <array>
#include <optional>
#include <vector>

#include "remelt/cast/body_grid.hpp"

namespace remelt::cast {

/// Where the two sides of a patch keep their values.
struct Touch {
  std::array<Slot, 2> slots{};
  std::array<float, 2> depths{};  ///< from the cells' centres to the patch [m]
  float area = 0;                 ///< [m2]
};

/// All the patches between two bodies. The casting comes first, and a held body last.
struct Interface {
  BodyIndex first = 0;
  std::optional<BodyIndex> second;  ///< none for the surroundings
  std::vector<Touch> touches;
};

using BodyGrids = std::vector<std::optional<BodyGrid>>;  ///< none for a held body

/// Also numbers the surface of each grid.
[[nodiscard]] std::vector<Interface> find_interfaces(const Voxels& voxels, BodyGrids& grids,
                                                     bool with_surroundings);

}  // namespace remelt::cast
