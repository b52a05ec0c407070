#include "remelt/plan/pass_chance.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <random>

namespace remelt::plan {
namespace {

const model::StrengthPrediction heat{.value = {200, 230}, .below = {20, 15}, .above = {10, 12}};

TEST(PassChance, AgreesWithTheIntervalAndWithSheppardsFormula) {
  EXPECT_EQ(pass_chance(heat, {}, 0.8), 1);
  EXPECT_NEAR(pass_chance(heat, {.min = {heat.estimate(0).low(), no_value}}, 0.8), 0.95, 1e-12);
  EXPECT_NEAR(pass_chance(heat, {.max = {no_value, heat.estimate(1).high()}}, 0.8), 0.95, 1e-12);
  for (const double correlation : {0.0, 0.5, 0.8, 0.95}) {
    EXPECT_NEAR(pass_chance(heat, {.min = heat.value}, correlation),
                0.25 + (std::asin(correlation) / (2 * std::numbers::pi)), 1e-6);
  }
  EXPECT_FALSE(has_value(pass_chance({}, {.min = {150, 195}}, 0.8)));
}

TEST(PassChance, AgreesWithMonteCarlo) {
  std::mt19937 random(7);
  std::normal_distribution normal;
  std::uniform_real_distribution offset(-40.0, 15.0);
  constexpr double correlation = 0.6;
  const model::StrengthModel model{.error_correlation = correlation};
  constexpr int draws = 100000;
  for (int trial = 0; trial < 20; ++trial) {
    StrengthLimits limits{.min = {200 + offset(random), 230 + offset(random)}};
    if (trial % 2 == 1) limits.max = {limits.min[0] + 45, limits.min[1] + 50};
    double passed = 0;
    for (int draw = 0; draw < draws; ++draw) {
      const double first = normal(random);
      const std::array z{
          first, (correlation * first) + (std::sqrt(1 - square(correlation)) * normal(random))};
      const auto within = [&](std::size_t i) {
        const double value = heat.value[i] + (z[i] * (z[i] < 0 ? heat.below[i] : heat.above[i]));
        return value >= limits.min[i] && !(value > limits.max[i]);
      };
      passed += within(0) && within(1) ? 1 : 0;
    }
    EXPECT_NEAR(pass_chance(model, heat, limits), passed / draws, 0.005) << trial;
  }
}

}  // namespace
}  // namespace remelt::plan
