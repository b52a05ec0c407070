#pragma once

#include <cmath>
#include <limits>

namespace remelt {

inline constexpr double gas_constant = 8.314;   ///< R [J/(mol K)], CODATA to four figures
inline constexpr double zero_celsius = 273.15;  ///< [K]
inline constexpr double hour = 3600;            ///< [s]
inline constexpr double nanometre = 1e-9;       ///< [m]

[[nodiscard]] constexpr double to_kelvin(double celsius) { return celsius + zero_celsius; }
[[nodiscard]] constexpr double to_celsius(double kelvin) { return kelvin - zero_celsius; }

/// A quantity that was not given or not computed.
inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
[[nodiscard]] inline bool has_value(double value) { return !std::isnan(value); }
[[nodiscard]] inline double value_or(double value, double fallback) {
  return has_value(value) ? value : fallback;
}

[[nodiscard]] constexpr double square(double value) { return value * value; }
[[nodiscard]] constexpr double cube(double value) { return value * value * value; }

}  // namespace remelt
