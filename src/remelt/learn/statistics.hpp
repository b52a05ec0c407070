#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace remelt::learn {

/// Interpolates linearly between the order statistics.
[[nodiscard]] inline double quantile(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   place - static_cast<double>(below));
}

/// Rises from 0 at 0 to 1 at 1, with no slope at either end.
[[nodiscard]] inline double smooth_step(double place) {
  const double inside = std::clamp(place, 0.0, 1.0);
  return inside * inside * (3 - (2 * inside));
}

}  // namespace remelt::learn
