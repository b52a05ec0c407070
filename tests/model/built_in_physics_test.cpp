// Properties of the physics with the parameters that ship.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "remelt/core/embedded.hpp"
#include "remelt/model/parameter_file.hpp"
#include "remelt/model/physics_error.hpp"
#include "remelt/model/physics_fit.hpp"
#include "remelt/wrought/solution_treatment.hpp"
#include "wrought/fixture.hpp"

namespace remelt::wrought {
namespace {

TEST(BuiltInPhysics, SweepsAreSmooth) {
  const Parameters& parameters = model::built_in_parameters();
  RandomHeats random(7);
  for (int trial = 0; trial < 10; ++trial) {
    const Composition alloy = random.ordinary().composition;
    const double celsius = random.between(165, 210);
    const double hours = random.log_between(2, 200);
    const auto with = [&](double Composition::* element, double content) {
      Composition changed = alloy;
      changed.*element = content;
      return treated(changed, aged(celsius, hours));
    };
    const std::vector<std::function<Heat(double)>> sweeps{
        [&](double x) { return treated(alloy, aged(165 + (45 * x), hours)); },
        [&](double x) { return treated(alloy, aged(celsius, 2 * std::pow(100, x))); },
        [&](double x) { return with(&Composition::mg, 0.3 + (0.7 * x)); },
        [&](double x) { return with(&Composition::si, 0.35 + (0.75 * x)); }};
    for (std::size_t sweep = 0; sweep < sweeps.size(); ++sweep) {
      constexpr int points = 150;
      std::vector<Strength> line;
      for (int i = 0; i <= points; ++i) {
        line.push_back(strength(parameters, sweeps[sweep](static_cast<double>(i) / points)));
      }
      double worst = 0;
      for (int i = 1; i < points; ++i) {
        for (const auto property : {&Strength::yield, &Strength::tensile}) {
          worst = std::max(worst, std::abs(line[i - 1].*property - (2 * line[i].*property) +
                                           line[i + 1].*property));
        }
      }
      EXPECT_LT(worst, 0.5) << "trial " << trial << ", sweep " << sweep;
    }
  }
}

TEST(BuiltInPhysics, FinishesOnAnyAcceptedHeat) {
  RandomHeats random(8);
  for (int trial = 0; trial < 5000; ++trial) {
    const Strength found = strength(model::built_in_parameters(), random.extreme());
    ASSERT_TRUE(0 < found.yield && found.yield <= found.tensile && found.tensile < 1500) << trial;
  }
}

double yield_of(const Heat& heat) { return strength(model::built_in_parameters(), heat).yield; }

TEST(BuiltInPhysics, IsCloseToItsConvergedSolution) {
  RandomHeats random(9);
  std::vector<double> errors;
  for (int trial = 0; trial < 200; ++trial) {
    const Heat heat = random.ordinary();
    errors.push_back(
        std::abs(yield_of(heat) -
                 strength(model::built_in_parameters(), heat, Accuracy::converged()).yield));
  }
  std::ranges::sort(errors);
  EXPECT_LT(errors[190], 0.5);
}

TEST(BuiltInPhysics, FitsTheOpenYieldStrengthsWithin25MPa) {
  const model::Observations all = model::built_in_observations();
  const std::vector<double> predicted = predict_observations(model::built_in_parameters(), all);
  double sum = 0;
  int count = 0;
  for (std::size_t i = 0; i < all.rows.size(); ++i) {
    if (!all.rows[i].measured() || all.rows[i].property != model::Property::yield) continue;
    sum += square(predicted[i] - all.rows[i].value);
    ++count;
  }
  EXPECT_EQ(count, 54);
  EXPECT_LT(std::sqrt(sum / count), 25);
}

TEST(BuiltInPhysics, IsWhatItsParameterFileSays) {
  const std::string text = model::parameter_text(model::built_in_parameters());
  EXPECT_EQ(text, embedded_file("data/strength_parameters.toml"));
}

TEST(BuiltInPhysics, DissolvesNoMoreThanTheSolvusAllows) {
  const Parameters& parameters = model::built_in_parameters();
  const Solute rich = dissolved_solute(parameters, {.mg = 1.6, .si = 1.2}, to_kelvin(540));
  EXPECT_NEAR(std::cbrt(square(rich.mg) * rich.si), parameters.solution.silicide.value, 0.005);
  EXPECT_NEAR((1.6 - rich.mg) / (1.2 - rich.si), 1.73, 0.01);  // as Mg2Si
  EXPECT_NEAR(dissolved_solute(parameters, {.mg = 0.47, .si = 0.43}, to_kelvin(540)).mg, 0.47,
              1e-3);
  Recipe cold = aged(185, 5);
  cold.solution_temperature = to_kelvin(450);
  EXPECT_LT(yield_of(treated(aa6082, cold)), yield_of(treated(aa6082, aged(185, 5))) - 60);
}

TEST(BuiltInPhysics, RevertsClustersAndRewardsPreageing) {
  const Heat stored = treated(aa6016, {.storage = 168 * hour});
  EXPECT_LT(yield_of(reheated(stored, 4, 250, 18)), yield_of(stored) - 15);
  const Heat preaged =
      reheated(reheated(treated(aa6016, {.storage = 0}), 180, 100, 2 * hour), 180, 20, 168 * hour);
  EXPECT_GT(yield_of(reheated(preaged, 120, 185, 1200)),
            yield_of(reheated(stored, 120, 185, 1200)) + 30);
}

TEST(BuiltInPhysics, AFastQuenchIsAlmostAnInstantOne) {
  for (const Composition& alloy : {lean, aa6060, aa6082}) {
    Recipe fast = aged(185, 1);
    fast.quench_rate = 1000;
    EXPECT_NEAR(yield_of(treated(alloy, fast)), yield_of(treated(alloy, aged(185, 1))), 1);
  }
}

// The closed forms against the solves that they stand for.
TEST(PhysicsError, ReachesTheEndsOfEachAbsentInputsRange) {
  using model::Input;
  using Change = std::function<void(Composition&, Recipe&)>;
  const std::vector<std::pair<Input, Change>> ends{
      {Input::fe, [](Composition& alloy, Recipe&) { alloy.fe += 0.15; }},
      {Input::fe, [](Composition& alloy, Recipe&) { alloy.fe -= 0.15; }},
      {Input::mn, [](Composition& alloy, Recipe&) { alloy.mn += 0.15; }},
      {Input::cu, [](Composition& alloy, Recipe&) { alloy.cu += 0.1; }},
      {Input::solution, [](Composition&, Recipe& r) { r.solution_temperature = to_kelvin(510); }},
      {Input::quench, [](Composition&, Recipe& r) { r.quench_rate = 1; }},
      {Input::storage, [](Composition&, Recipe& r) { r.storage = 360; }},
      {Input::storage, [](Composition&, Recipe& r) { r.storage = 336 * hour; }},
      {Input::ramp, [](Composition&, Recipe& r) { r.ramp = 60; }},
      {Input::ramp, [](Composition&, Recipe& r) { r.ramp = 1.5 * hour; }},
      {Input::ageing_temperature, [](Composition&, Recipe& r) { r.first.temperature = 433; }},
      {Input::ageing_temperature, [](Composition&, Recipe& r) { r.first.temperature = 478; }}};
  const Parameters& parameters = model::built_in_parameters();
  for (const Composition& alloy : {aa6060, aa6061, aa6082, aa6016}) {
    for (const double hours : {0.25, 1.0, 5.0, 30.0}) {
      const model::DescribedHeat typical{treated(alloy, aged(185, hours)), model::Assumed(~0UL)};
      const Strength found = strength(parameters, typical.heat);
      const model::PhysicsError error =
          physics_errors(parameters, typical, summarise(typical.heat.history), found).strengths[0];
      for (const auto& [input, change] : ends) {
        Composition other = alloy;
        Recipe recipe = aged(185, hours);
        change(other, recipe);
        const double moved = yield_of(treated(other, recipe)) - found.yield;
        const model::Reach reach = error.absent[static_cast<std::size_t>(input)];
        EXPECT_LT(std::abs(moved), (moved < 0 ? reach.below : reach.above) + 5)
            << model::input_columns[static_cast<std::size_t>(input)] << ", Si " << alloy.si << ", "
            << hours << " h: " << moved;
      }
    }
  }
}

}  // namespace
}  // namespace remelt::wrought
