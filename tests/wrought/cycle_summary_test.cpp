#include "remelt/wrought/cycle_summary.hpp"

#include <gtest/gtest.h>

#include "fixture.hpp"

namespace remelt::wrought {
namespace {

TEST(ScheilIntegral, GivesTheTwoSlicesOfTheHybridPaper) {
  const auto of_hold = [](double celsius, double hours) {
    return scheil_integral(
        ThermalHistory{{0, to_kelvin(celsius)}, {hours * hour, to_kelvin(celsius)}});
  };
  EXPECT_NEAR(of_hold(185, 5), 0.83, 0.005);
  EXPECT_NEAR(of_hold(170, 2), 0.105, 0.001);
}

TEST(ScheilIntegral, OfARampEqualsTheSumOfManyHolds) {
  ThermalHistory stairs;
  for (int i = 0; i < 10000; ++i) {
    const double temperature = to_kelvin(20 + (200 * (i + 0.5) / 10000));
    stairs.insert(stairs.end(), {{i * 0.36, temperature}, {(i + 1) * 0.36, temperature}});
  }
  const ThermalHistory ramp{{0, to_kelvin(20)}, {hour, to_kelvin(220)}};
  EXPECT_NEAR(scheil_integral(ramp) / scheil_integral(stairs), 1, 1e-4);
}

TEST(CycleSummary, ACoolingTailIsNoHold) {
  const ThermalHistory history{{0, to_kelvin(20)},
                               {3 * hour, to_kelvin(190)},
                               {5 * hour, to_kelvin(68)},
                               {6 * hour, to_kelvin(64)}};
  EXPECT_EQ(summarise(history).first.temperature, to_kelvin(190));
}

TEST(CycleSummary, RecoversTheRecipe) {
  const Recipe recipe{.solution_temperature = to_kelvin(525),
                      .quench_rate = 5,
                      .prestrain = 0.01,
                      .storage = 24 * hour,
                      .ramp = hour,
                      .first = {to_kelvin(120), 2 * hour},
                      .second = {to_kelvin(195), 3 * hour}};
  const CycleSummary summary = summarise(history_of(recipe));
  EXPECT_EQ(summary.solution_temperature, recipe.solution_temperature);
  EXPECT_NEAR(summary.quench_slowness, 0.2, 1e-9);
  EXPECT_EQ(summary.prestrain, 0.01);
  EXPECT_NEAR(summary.storage, recipe.storage, 1e-6);
  EXPECT_NEAR(summary.ramp, recipe.ramp, 1e-6);
  EXPECT_EQ(summary.first, recipe.first);
  EXPECT_EQ(summary.second, recipe.second);
  EXPECT_LT(summary.scheil_integral, 1.2);  // The quench does not count.
  EXPECT_NEAR(to_celsius(summary.ageing_temperature), 194, 1);
}

TEST(CycleSummary, SeesTheRecipeInANoisyLog) {
  RandomHeats random(5);
  const ThermalHistory planned = history_of(aged(185, 5));
  ThermalHistory logged;
  for (int seconds = 1; seconds < planned.back().time; seconds += 10) {
    logged.push_back(truncated(planned, seconds).back());
    logged.back().temperature += random.between(-1, 1);
  }
  const CycleSummary summary = summarise(logged);
  EXPECT_NEAR(summary.storage, 4 * hour, 60);
  EXPECT_NEAR(summary.ramp, 1200, 120);
  EXPECT_NEAR(to_celsius(summary.first.temperature), 185, 2);
  EXPECT_NEAR(summary.first.duration, 5 * hour, 120);
  EXPECT_EQ(summary.second.duration, 0);
  EXPECT_NEAR(summary.scheil_integral / summarise(planned).scheil_integral, 1, 0.01);
}

TEST(CycleSummary, OfT4HasNoHold) {
  const CycleSummary summary = summarise(history_of({.storage = 168 * hour}));
  EXPECT_EQ(summary.storage, 168 * hour);
  EXPECT_EQ(summary.first, Hold{});
  EXPECT_NEAR(summary.ageing_temperature, room_temperature, 1e-9);
}

}  // namespace
}  // namespace remelt::wrought
