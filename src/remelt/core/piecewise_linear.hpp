#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace remelt {

/// A function that is linear between its points and constant beyond them.
struct PiecewiseLinear {
  struct Point {
    double x;
    double y;
  };
  std::vector<Point> points;  ///< at least one, with x never falling

  [[nodiscard]] static PiecewiseLinear constant(double y) { return {{{0, y}}}; }

  [[nodiscard]] double operator()(double x) const {
    const auto after = std::ranges::upper_bound(points, x, {}, &Point::x);
    if (after == points.begin()) return points.front().y;
    if (after == points.end()) return points.back().y;
    const Point& before = *std::prev(after);
    return std::lerp(before.y, after->y, (x - before.x) / (after->x - before.x));
  }
  [[nodiscard]] double highest() const { return std::ranges::max(points, {}, &Point::y).y; }
};

}  // namespace remelt
