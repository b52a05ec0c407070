#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "remelt/cast/surface.hpp"

namespace remelt::cast::geometry {

/// One face's use of an edge.
struct Side {
  std::uint64_t edge = 0;  ///< its two corners, the lower in the high half
  std::uint32_t face = 0;
  int sense = 0;  ///< 1 if the face runs from the lower corner to the higher, else -1
};

[[nodiscard]] inline std::vector<Side> sides_by_edge(std::span<const Face> faces) {
  std::vector<Side> sides;
  sides.reserve(3 * faces.size());
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint64_t from = faces[face][i];
      const std::uint64_t to = faces[face][(i + 1) % 3];
      sides.push_back({(std::min(from, to) << 32) | std::max(from, to), face, from < to ? 1 : -1});
    }
  }
  std::ranges::sort(sides, {}, &Side::edge);
  return sides;
}

template <typename Visit>
void for_each_edge(std::span<const Side> sides, const Visit& visit) {
  for (std::size_t first = 0, last = 0; first < sides.size(); first = last) {
    while (last < sides.size() && sides[last].edge == sides[first].edge) ++last;
    visit(sides.subspan(first, last - first));
  }
}

}  // namespace remelt::cast::geometry
