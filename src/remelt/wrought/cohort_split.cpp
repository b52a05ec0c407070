#include "remelt/wrought/cohort_split.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace remelt::wrought {
namespace {

using kernels::Cohorts;
using Index = std::ptrdiff_t;

bool siblings(Cohorts cohorts, Index i, Index j) {
  return cohorts.size()[j] > 0 && cohorts.segment()[j] == cohorts.segment()[i];
}

/// The change in size from the middle of cohort i to its edge with j, linear in cumulative number.
float to_edge(Cohorts cohorts, Index i, Index j) {
  return (cohorts.size()[j] - cohorts.size()[i]) * cohorts.number()[i] /
         (cohorts.number()[i] + cohorts.number()[j]);
}

/// Size has a kink where the history has a corner, so each side extrapolates to it on its own.
/// Gives the change from cohort i to the kink on this side, if the two sides agree on it.
std::optional<float> to_corner(Cohorts cohorts, Index i, Index side) {
  const Index j = i + side;
  if (cohorts.size()[j] == 0 || !siblings(cohorts, j, j + side)) return std::nullopt;
  const float ours = cohorts.size()[i] - to_edge(cohorts, i, i - side);
  const float theirs = cohorts.size()[j] - to_edge(cohorts, j, j + side);
  if (std::abs(ours - theirs) >= std::abs(cohorts.size()[i] - cohorts.size()[i - side]) +
                                     std::abs(cohorts.size()[j] - cohorts.size()[j + side])) {
    return std::nullopt;
  }
  // The finer side knows better.
  const float share = cohorts.number()[i] / (cohorts.number()[i] + cohorts.number()[j]);
  return ours + (share * (theirs - ours)) - cohorts.size()[i];
}

}  // namespace

void plan_splits(Cohorts cohorts, std::span<const std::int32_t> candidates, float spread,
                 std::vector<Split>& splits) {
  splits.clear();
  for (const Index i : candidates) {
    const float size = cohorts.size()[i];
    bool use_earlier = siblings(cohorts, i, i - 1);
    bool use_later = siblings(cohorts, i, i + 1);
    const bool alone = !use_earlier && !use_later;
    if (alone) {
      use_earlier = cohorts.size()[i - 1] > 0;
      use_later = cohorts.size()[i + 1] > 0;
    }
    const float gaps = (use_earlier ? std::abs(cohorts.size()[i - 1] - size) : 0) +
                       (use_later ? std::abs(cohorts.size()[i + 1] - size) : 0);
    if (cohorts.number()[i] * gaps <= spread) continue;

    const auto half = [&](Index side, bool has_neighbour) {
      float change = 0;
      if (has_neighbour) {
        change = to_edge(cohorts, i, i + side);
      } else {
        const std::optional<float> corner = alone ? std::nullopt : to_corner(cohorts, i, side);
        change = corner ? *corner : -to_edge(cohorts, i, i - side);
      }
      return std::max(size / 2, size + (change / 2));
    };
    splits.push_back({static_cast<std::size_t>(i), half(-1, use_earlier), half(1, use_later)});
  }
}

}  // namespace remelt::wrought
