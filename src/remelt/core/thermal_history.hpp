#pragma once

#include <vector>

namespace remelt {

struct HistoryPoint {
  double time = 0;         ///< [s]
  double temperature = 0;  ///< [K]
  double strain = 0;       ///< plastic strain applied at this moment

  bool operator==(const HistoryPoint&) const = default;
};

/// Temperature, linear in time between points. Time never falls; equal times make a jump.
using ThermalHistory = std::vector<HistoryPoint>;

/// Extends a history, which must have a point, by a linear change to this temperature.
inline void append_ramp(ThermalHistory& history, double duration, double temperature) {
  history.push_back({history.back().time + duration, temperature});
}

inline void append_hold(ThermalHistory& history, double duration) {
  append_ramp(history, duration, history.back().temperature);
}

/// The history up to a time within it [s].
[[nodiscard]] ThermalHistory truncated(const ThermalHistory& history, double time);

/// The history without the points that lie within tolerance [K] of the lines that replace them.
/// Jumps and strains stay. Linear in the number of points.
[[nodiscard]] ThermalHistory simplified(const ThermalHistory& history, double tolerance);

}  // namespace remelt
