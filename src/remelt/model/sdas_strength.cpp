#include "remelt/model/sdas_strength.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <map>
#include <string_view>

namespace remelt::model {
namespace {

/// Over the points x = 1 / sqrt(SDAS), y = strength.
struct Sums {
  double count = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;

  void add(const SpacedTest& test) {
    const double fineness = 1 / std::sqrt(test.sdas_um);
    ++count;
    x += fineness;
    y += test.strength;
    xx += square(fineness);
    xy += fineness * test.strength;
  }
  [[nodiscard]] Sums without(const Sums& part) const {
    return {count - part.count, x - part.x, y - part.y, xx - part.xx, xy - part.xy};
  }
  [[nodiscard]] double spread() const { return xx - (square(x) / count); }
  /// Without a value if every SDAS is the same.
  [[nodiscard]] HallPetch line() const {
    if (spread() <= 1e-9 * xx) return {};
    const double k = (xy - (x * y / count)) / spread();
    return {.sigma0 = (y - (k * x)) / count, .k = k};
  }
};

}  // namespace

double HallPetch::reach_at(double sdas_um) const {
  const double nearest = std::clamp(sdas_um, finest, coarsest);
  return reach + (k_reach * std::abs((1 / std::sqrt(sdas_um)) - (1 / std::sqrt(nearest))));
}

HallPetchFit fit_hall_petch(std::vector<SpacedTest> tests) {
  constexpr std::size_t fewest_tests = 4;
  std::ranges::sort(tests);
  tests.erase(std::ranges::unique(tests).begin(), tests.end());
  Sums all;
  std::map<std::string_view, Sums> groups;
  for (const SpacedTest& test : tests) {
    all.add(test);
    groups[test.group].add(test);
  }
  HallPetchFit fit{.tests = tests.size()};
  if (tests.size() < fewest_tests || groups.size() < 2) {
    fit.objection = "it needs at least 4 tests in 2 groups";
    return fit;
  }
  HallPetch& relation = fit.relation = all.line();
  double fitted_squares = 0;
  double held_out_squares = 0;
  double mean_squares = 0;
  for (const SpacedTest& test : tests) {
    const Sums others = all.without(groups[test.group]);
    fitted_squares += square(relation.at(test.sdas_um) - test.strength);
    held_out_squares += square(others.line().at(test.sdas_um) - test.strength);
    mean_squares += square((others.y / others.count) - test.strength);
  }
  fit.rmse = std::sqrt(held_out_squares / all.count);
  fit.mean_rmse = std::sqrt(mean_squares / all.count);
  if (!has_value(fit.rmse)) {
    fit.objection = "the tests' SDAS differ too little";
    return fit;
  }

  // Each variance is that of least squares or, if larger, the jackknife's over the groups, whose
  // tests share an error.
  const auto group_count = static_cast<double>(groups.size());
  double k_jackknife = 0;
  double sigma0_jackknife = 0;
  for (const auto& [name, sums] : groups) {
    const HallPetch other = all.without(sums).line();
    k_jackknife += square(other.k - relation.k) * (1 - (1 / group_count));
    sigma0_jackknife += square(other.sigma0 - relation.sigma0) * (1 - (1 / group_count));
  }
  const double k_variance = fitted_squares / (all.count - 2) / all.spread();
  const double k_deviation = std::sqrt(std::max(k_variance, k_jackknife));
  const boost::math::students_t student(std::min(group_count - 1, all.count - 2));
  fit.k_uncertainty = quantile(student, 0.975) * k_deviation;
  fit.sigma0_uncertainty = quantile(student, 0.975) *
                           std::sqrt(std::max(k_variance * all.xx / all.count, sigma0_jackknife));
  relation.finest = std::ranges::min(tests, {}, &SpacedTest::sdas_um).sdas_um;
  relation.coarsest = std::ranges::max(tests, {}, &SpacedTest::sdas_um).sdas_um;
  relation.reach = quantile(student, 0.95) * fit.rmse;
  relation.k_reach = quantile(student, 0.95) * k_deviation;
  if (relation.k <= fit.k_uncertainty) {
    fit.objection = "the tests do not show that k is above zero";
  } else if (fit.rmse >= fit.mean_rmse) {
    fit.objection = "it does not beat the tests' mean on held-out groups";
  }
  return fit;
}

}  // namespace remelt::model
