#include <algorithm>
#include <cmath>

#include "remelt/cast/scheil.hpp"
#include "remelt/core/error.hpp"
#include "remelt/core/piecewise_linear.hpp"

namespace remelt::cast {
namespace {

/// Where the solid fraction per kelvin gains most, if it grows by half or more there.
FreezingPoint eutectic_of(const std::vector<FreezingPoint>& points) {
  constexpr double least_drop = 0.01;  // stands in for none, at an invariant [K]
  constexpr double latest = 0.85;      // later kinks are the minor eutectics
  const auto steepness = [&](std::size_t from) {
    return (points[from + 1].solid_fraction - points[from].solid_fraction) /
           std::max(least_drop, points[from].temperature - points[from + 1].temperature);
  };
  PiecewiseLinear temperature;
  for (const FreezingPoint& point : points) {
    temperature.points.push_back({point.solid_fraction, point.temperature});
  }
  FreezingPoint eutectic{temperature(0.4), 0.4};
  double sharpest = 0;
  for (std::size_t i = 1; i + 1 < points.size() && points[i].solid_fraction <= latest; ++i) {
    const double gain = steepness(i) - steepness(i - 1);
    if (gain > sharpest && gain >= 0.5 * steepness(i - 1)) {
      sharpest = gain;
      eutectic = points[i];
    }
  }
  return eutectic;
}

}  // namespace

FreezingPath path_through(std::vector<FreezingPoint> points) {
  for (const auto [temperature, solid] : points) {
    if (!std::isfinite(temperature + solid) || temperature <= 0 || solid < 0 || solid > 1) {
      throw InputError("give pairs of a temperature and a solid fraction from 0 to 1");
    }
  }
  std::ranges::sort(points, {}, [](const FreezingPoint& point) {
    return std::pair(-point.temperature, point.solid_fraction);
  });
  if (!std::ranges::is_sorted(points, {}, &FreezingPoint::solid_fraction)) {
    throw InputError("the solid fraction falls on cooling: give solid, not liquid, fractions");
  }
  if (points.empty() || points.front().solid_fraction != 0 || points.back().solid_fraction != 1) {
    throw InputError("the solid fraction must run from 0 to 1: add the liquidus and the solidus");
  }
  points.erase(std::next(std::ranges::find(points, 1.0, &FreezingPoint::solid_fraction)),
               points.end());
  points.erase(points.begin(), std::prev(std::ranges::upper_bound(points, 0.0, {},
                                                                  &FreezingPoint::solid_fraction)));
  const FreezingPoint eutectic = eutectic_of(points);
  return {std::move(points), eutectic};
}

}  // namespace remelt::cast
