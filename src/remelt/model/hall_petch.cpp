#include "remelt/model/hall_petch.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <map>

namespace remelt::model {
namespace {

/// Of y on x = 1 / sqrt(SDAS).
struct Sums {
  double n = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;

  void add(const SpacedStrength& test) {
    const double at = 1 / std::sqrt(test.sdas);
    *this = {n + 1, x + at, y + test.strength, xx + square(at), xy + (at * test.strength)};
  }
  [[nodiscard]] Sums without(const Sums& part) const {
    return {n - part.n, x - part.x, y - part.y, xx - part.xx, xy - part.xy};
  }
  /// no_value if the spacings are all alike.
  [[nodiscard]] double spread() const {
    const double found = xx - (square(x) / n);
    return found > 1e-9 * xx ? found : no_value;
  }
  [[nodiscard]] double slope() const { return (xy - (x * y / n)) / spread(); }
  [[nodiscard]] double base() const { return (y - (slope() * x)) / n; }
  [[nodiscard]] double error(const SpacedStrength& test) const {
    return base() + (slope() / std::sqrt(test.sdas)) - test.strength;
  }
};

}  // namespace

HallPetchFit fit_hall_petch(std::span<const SpacedStrength> tests) {
  if (tests.size() < 5) return {};
  const bool singly = std::ranges::all_of(
      tests, [&](const SpacedStrength& test) { return test.group == tests.front().group; });
  const auto fold_of = [&](std::size_t i) { return singly ? i : tests[i].group; };
  Sums all;
  std::map<std::size_t, Sums> folds;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    all.add(tests[i]);
    folds[fold_of(i)].add(tests[i]);
  }
  double fitted = 0;
  double held_out = 0;
  double from_mean = 0;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const Sums others = all.without(folds[fold_of(i)]);
    fitted += square(all.error(tests[i]));
    held_out += square(others.error(tests[i]));
    from_mean += square((others.y / others.n) - tests[i].strength);
  }
  const auto [finest, coarsest] = std::ranges::minmax(tests, {}, &SpacedStrength::sdas);
  const double slope_error = std::sqrt(fitted / ((all.n - 2) * all.spread()));
  const double rmse = std::sqrt(held_out / all.n);
  // Tests of one heat share its error, so the folds are what counts as independent.
  const double freedom = std::min(all.n - 2, static_cast<double>(folds.size() - 1));
  const double reach = quantile(boost::math::students_t(freedom), 0.95) * rmse;
  return {.relation = {all.base(), all.slope(), finest.sdas, coarsest.sdas, reach},
          .base_error = slope_error * std::sqrt(all.xx / all.n),
          .slope_error = slope_error,
          .held_out_rmse = rmse,
          .mean_rmse = std::sqrt(from_mean / all.n)};
}

}  // namespace remelt::model
