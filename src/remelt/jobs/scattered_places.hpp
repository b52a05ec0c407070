#pragma once

#include <optional>
#include <vector>

#include "remelt/cast/skin.hpp"

namespace remelt::jobs {

struct ScatteredPlace {
  cast::Vector at{};
  float metal = 0;  ///< its share
  float value = 0;
};

using ScatteredPlaces = std::vector<ScatteredPlace>;  ///< never empty

/// As cells, if the places are evenly spaced along each axis and mostly touch one another.
[[nodiscard]] std::optional<cast::Blocks> on_lattice(const ScatteredPlaces& places);

/// The greatest value in each of at most this many cubes, the greatest first.
[[nodiscard]] ScatteredPlaces thinned(const ScatteredPlaces& places, std::size_t most);

}  // namespace remelt::jobs
