#pragma once

#include <cmath>

#include "remelt/model/melt_sdas.hpp"

namespace remelt::model {

/// A 90 % interval of a freezing time that rests on a guess, as factors on that time.
struct TimeDoubt {
  double low = 1;
  double high = 1;

  /// Adds a cause that could make the time this many times as long. Causes add in quadrature.
  void add(double factor) {
    const double shift = std::log(factor);
    if (shift < 0) low = std::exp(-std::hypot(std::log(low), shift));
    if (shift > 0) high = std::exp(std::hypot(std::log(high), shift));
  }

  [[nodiscard]] bool is_none() const { return low == 1 && high == 1; }

  /// The spacing goes as the cube root of the time.
  [[nodiscard]] SdasEstimate widened(const SdasEstimate& spacing) const {
    if (is_none()) return spacing;
    const auto reach = [&](double end, double time) {
      return std::exp(std::hypot(std::log(end / spacing.value), std::log(time) / 3));
    };
    return {spacing.value, spacing.value / reach(spacing.low, low),
            spacing.value * reach(spacing.high, high)};
  }
};

}  // namespace remelt::model
