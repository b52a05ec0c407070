#include "remelt/cast/probe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "remelt/core/error.hpp"

namespace remelt::cast {
namespace {

struct Bracket {
  std::array<std::size_t, 2> cells;
  double share;  // of the second
};

/// The two cells whose centres lie on either side of a coordinate.
Bracket bracket(const std::vector<double>& edges, double coordinate) {
  const auto centre = [&](std::size_t i) { return std::midpoint(edges[i], edges[i + 1]); };
  const std::size_t last = edges.size() - 2;
  std::size_t low = 0;
  while (low < last && centre(low + 1) <= coordinate) ++low;
  if (low == last) return {{low, low}, 0};
  return {{low, low + 1},
          std::max(0.0, (coordinate - centre(low)) / (centre(low + 1) - centre(low)))};
}

}  // namespace

Probe::Probe(const BodyGrid& body, const Vector& point) {
  const Grid& grid = body.grid();
  const std::array brackets{bracket(grid.edges[0], point[0]), bracket(grid.edges[1], point[1]),
                            bracket(grid.edges[2], point[2])};
  double total = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    std::array<std::size_t, 3> place{};
    double weight = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const unsigned side = (corner >> axis) & 1U;
      place[axis] = brackets[axis].cells[side];
      weight *= side == 1 ? brackets[axis].share : 1 - brackets[axis].share;
    }
    const std::optional<Slot> slot = body.slot_of(grid.index(place[0], place[1], place[2]));
    if (!slot || weight == 0) continue;
    weights_.emplace_back(*slot, weight);
    total += weight;
  }
  if (weights_.empty()) {
    throw InputError(
        fmt::format("the probe at [{:g}, {:g}, {:g}] mm is outside the metal: move it in",
                    1e3 * point[0], 1e3 * point[1], 1e3 * point[2]));
  }
  for (auto& [slot, weight] : weights_) weight /= total;
}

}  // namespace remelt::cast
