#pragma once

#include <vector>

namespace remelt::cast {

struct FreezingPoint {
  double temperature = 0;  ///< [K]
  double solid_fraction = 0;
};

/// Solid fraction against temperature, linear between points.
struct FreezingPath {
  /// From the liquidus (0) to the solidus (1). Temperature never rises; it stays level along an
  /// invariant reaction.
  std::vector<FreezingPoint> points;
  FreezingPoint eutectic;  ///< where the primary stage ends

  [[nodiscard]] double liquidus() const { return points.front().temperature; }
  [[nodiscard]] double solidus() const { return points.back().temperature; }
};

}  // namespace remelt::cast
