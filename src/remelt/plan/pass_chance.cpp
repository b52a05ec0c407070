#include "remelt/plan/pass_chance.hpp"

#include <algorithm>
#include <boost/math/quadrature/gauss.hpp>
#include <cmath>
#include <numbers>

namespace remelt::plan {
namespace {

constexpr double far = 38;  // a normal tail underflows beyond this many deviations

/// Where a limit lies in the split normal, in deviations.
double score(const learn::Estimate& estimate, double limit, double if_none) {
  if (!has_value(limit)) return if_none;
  const double gap = limit - estimate.value;
  if (gap == 0) return 0;
  return std::clamp(gap / (gap < 0 ? estimate.below : estimate.above), -far, far);
}

double tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

/// P(X > x, Y > y) of two standard normals. Its derivative in the correlation is their density.
double both_above(double x, double y, double correlation) {
  if (std::max(x, y) >= far) return 0;
  if (std::min(x, y) <= -far) return tail(std::max(x, y));
  const auto density = [&](double r) {
    const double rest = 1 - square(r);
    return std::exp(((2 * r * x * y) - square(x) - square(y)) / (2 * rest)) / std::sqrt(rest);
  };
  return (tail(x) * tail(y)) +
         (boost::math::quadrature::gauss<double, 15>::integrate(density, 0.0, correlation) /
          (2 * std::numbers::pi));
}

}  // namespace

double pass_chance(const model::StrengthPrediction& prediction, const StrengthLimits& limits,
                   double correlation) {
  std::array<double, 2> low{};
  std::array<double, 2> high{};
  for (std::size_t i = 0; i < low.size(); ++i) {
    low[i] = score(prediction.estimate(i), limits.min[i], -far);
    high[i] = score(prediction.estimate(i), limits.max[i], far);
    if (!has_value(low[i] + high[i])) return no_value;
    if (low[i] >= high[i]) return 0;
  }
  const auto above = [&](double x, double y) { return both_above(x, y, correlation); };
  return std::clamp(above(low[0], low[1]) - above(high[0], low[1]) - above(low[0], high[1]) +
                        above(high[0], high[1]),
                    0.0, 1.0);
}

double pass_chance(const model::StrengthModel& model, const model::StrengthPrediction& prediction,
                   const StrengthLimits& limits) {
  return pass_chance(prediction, limits, model.error_correlation);
}

}  // namespace remelt::plan
