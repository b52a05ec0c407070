#pragma once

#include <algorithm>

#include "remelt/core/units.hpp"

namespace remelt::learn {

inline constexpr double interval_level = 0.9;
/// A normal distribution holds that share within this many standard deviations.
inline constexpr double interval_deviations = 1.6448536269514722;

/// A positive quantity as a split normal distribution: half of it lies on each side of the value.
struct Estimate {
  double value = no_value;
  double below = no_value;   ///< the standard deviation of the lower half
  double above = no_value;   ///< and of the upper
  double weight = no_value;  ///< c: how far the blend trusts the trees here

  /// The ends of the 90 % interval.
  [[nodiscard]] double low() const { return std::max(value - (interval_deviations * below), 0.0); }
  [[nodiscard]] double high() const { return value + (interval_deviations * above); }
  [[nodiscard]] bool covers(double measured) const {
    return low() <= measured && measured <= high();
  }
};

}  // namespace remelt::learn
