#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "remelt/wrought/cohort_kernels.hpp"

namespace remelt::wrought {

/// A cohort and the sizes of its halves.
struct Split {
  std::size_t index;
  float earlier;
  float later;
};

/// Splits those candidates whose number times size gap to their neighbours exceeds spread.
/// It is knot insertion in a quadratic B-spline of size against cumulative number, which keeps the
/// upper edge of the distribution: the few largest particles set the rate of deep coarsening.
void plan_splits(kernels::Cohorts cohorts, std::span<const std::int32_t> candidates, float spread,
                 std::vector<Split>& splits);

}  // namespace remelt::wrought
