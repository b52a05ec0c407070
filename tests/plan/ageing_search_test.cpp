#include "remelt/plan/ageing_search.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "remelt/core/error.hpp"

namespace remelt::plan {
namespace {

ChanceCurve curve_of(const std::function<double(double celsius, double hours)>& chance) {
  return [chance](double celsius, std::span<const double> hours) {
    std::vector<double> chances;
    for (const double hold : hours) chances.push_back(chance(celsius, hold));
    return chances;
  };
}

/// A bell in ln t whose peak comes sooner and sinks as the oven gets hotter.
struct Ridge {
  double peak_hours = 5;  // at 185 C
  double height = 0.99;
  double sinking = 0;  // per K
  double width = 1;

  [[nodiscard]] double centre(double celsius) const {
    return peak_hours * std::exp(-0.07 * (celsius - 185));
  }
  [[nodiscard]] double top(double celsius) const { return height - (sinking * (celsius - 160)); }
  double operator()(double celsius, double hours) const {
    return top(celsius) * std::exp(-square(std::log(hours / centre(celsius)) / width));
  }
  /// The exact holds with a chance of 0.95; no_value if there are none.
  [[nodiscard]] Span safe(double celsius) const {
    const double reach = std::exp(width * std::sqrt(std::log(top(celsius) / 0.95)));
    return {centre(celsius) / reach, centre(celsius) * reach};
  }
};

TEST(AgeingSearch, FindsTheExactShortestHoldOfRandomRidges) {
  std::mt19937 random(1);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Ridge ridge{between(2.5, 4), between(0.955, 0.999), between(0, 0.003), between(0.3, 3)};
    double exact = no_value;
    for (int i = 16000; i <= 20000; ++i) exact = std::fmin(exact, ridge.safe(i / 100.0).low);
    exact = std::max(exact, 0.5);
    const AgeingPlan plan = plan_ageing(curve_of(ridge), {}, Smoothness::smooth);
    ASSERT_TRUE(plan.safe) << trial;
    EXPECT_GE(ridge(plan.cycle.celsius, plan.cycle.hours), 0.95) << trial;
    EXPECT_LE(plan.cycle.hours, 1.02 * exact) << trial;
  }
}

TEST(AgeingSearch, TheWindowLiesJustInsideTheExactOne) {
  const Ridge ridge{.peak_hours = 3};
  const AgeingPlan plan = plan_ageing(curve_of(ridge), {}, Smoothness::smooth);
  ASSERT_EQ(plan.window.size(), 9);
  for (const auto& [celsius, hours] : plan.window) {
    const Span exact = ridge.safe(celsius);
    EXPECT_NEAR(hours.low / exact.low, 1.005, 0.005) << celsius;
    EXPECT_NEAR(hours.high / exact.high, 0.995, 0.005) << celsius;
  }
  EXPECT_EQ(plan.cycle.celsius, 200);
  EXPECT_EQ(plan.latest_hours, plan.window.back().hours.high);
}

TEST(AgeingSearch, TheLatestHoldStopsAtTheFirstGap) {
  const auto two_spans = [](double, double hours) {
    return (hours >= 2 && hours <= 3) || hours >= 8 ? 0.99 : 0.5;
  };
  const AgeingPlan plan =
      plan_ageing(curve_of(two_spans), {.celsius = {185, 185}}, Smoothness::stepped);
  EXPECT_EQ(plan.cycle.hours, 2);
  EXPECT_EQ(plan.latest_hours, 3);
  ASSERT_EQ(plan.window.size(), 2);
  EXPECT_EQ(plan.window[1].hours.low, 8);
  EXPECT_EQ(plan.window[1].hours.high, 24);
}

TEST(AgeingSearch, FindsASmallIslandAmongSteps) {
  const auto island = [](double celsius, double hours) {
    const bool inside = celsius > 171.5 && celsius < 173.5 && hours >= 1.5 && hours < 1.58;
    return inside || hours > 6 ? 0.99 : 0.92;
  };
  EXPECT_EQ(plan_ageing(curve_of(island), {}, Smoothness::stepped).cycle.hours, 1.5);
}

TEST(AgeingSearch, TakesTheLikeliestAmongTheShortestHolds) {
  const auto best_at_187 = [](double celsius, double) {
    return 1 - (1e-4 * square(celsius - 187));
  };
  const Cycle cycle = plan_ageing(curve_of(best_at_187), {}, Smoothness::smooth).cycle;
  EXPECT_EQ(cycle.hours, 0.5);
  EXPECT_EQ(cycle.celsius, 187);
}

TEST(AgeingSearch, GivesTheBestChanceIfNoCycleIsSafe) {
  const Ridge ridge{.peak_hours = 2, .height = 0.8, .sinking = 0.002};
  const AgeingPlan plan = plan_ageing(curve_of(ridge), {}, Smoothness::smooth);
  EXPECT_FALSE(plan.safe);
  EXPECT_TRUE(plan.window.empty());
  EXPECT_EQ(plan.cycle.celsius, 160);
  EXPECT_NEAR(plan.cycle.hours, ridge.centre(160), 0.1);
  EXPECT_NEAR(plan.cycle.chance, 0.8, 1e-4);
}

TEST(AgeingSearch, KeepsToLimitsThatAreNotRound) {
  const auto hotter_is_better = [](double celsius, double) { return celsius / 190; };
  const AgeingLimits limits{{172.25, 187.75}, {1.2345, 1.2345}};
  const Cycle cycle = plan_ageing(curve_of(hotter_is_better), limits, Smoothness::smooth).cycle;
  EXPECT_EQ(cycle.celsius, 187.75);
  EXPECT_EQ(cycle.hours, 1.2345);
}

TEST(AgeingSearch, RefusesBadLimits) {
  for (const AgeingLimits& limits :
       {AgeingLimits{.celsius = {200, 160}}, AgeingLimits{.celsius = {433, 473}},
        AgeingLimits{.hours = {0, 8}}, AgeingLimits{.confidence = 95},
        AgeingLimits{.confidence = 0.3}, AgeingLimits{.confidence = no_value}}) {
    EXPECT_THROW(limits.check(), InputError);
  }
}

}  // namespace
}  // namespace remelt::plan
