// The solver against independent solutions and against its own refinement.

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <string>

#include "binary_case.hpp"
#include "fixture.hpp"

namespace remelt::wrought {
namespace {

TEST(BinaryCase, IsWithinOnePercentOfTheConvergedSolution) {
  std::ifstream file(REMELT_SOURCE_DIR "/tests/data/kwn_binary_converged.csv");
  std::string header;
  std::getline(file, header);
  std::vector<double> times;
  std::vector<std::array<double, 4>> expected;
  for (double time = 0; file >> time;) {
    times.push_back(time);
    for (double& value : expected.emplace_back()) file.ignore() >> value;
  }
  ASSERT_EQ(times.size(), 12);
  const auto solved = solve_binary_case(times, binary_accuracy);
  for (std::size_t i = 0; i < times.size(); ++i) {
    for (std::size_t column = 0; column < 4; ++column) {
      EXPECT_NEAR(solved[i][column] / expected[i][column], 1, 0.01) << times[i] << " s, " << column;
    }
  }
}

// Lifshitz, Slyozov and Wagner: R^3 grows at 4/9 D l c / (cp - c) once the matrix is near
// equilibrium.
TEST(BinaryCase, ReachesTheExactCoarseningRate) {
  const std::array times{1e8, 1e9};
  const auto solved = solve_binary_case(times, {.tolerance = 0.001, .refinement = 4});
  const BinaryKinetics kinetics;
  const Equilibrium& phase = kinetics.equilibrium(0);
  const double exact =
      4.0 / 9 * kinetics.transport(0).diffusivity[0] * phase.capillary_length * phase.solubility;
  const double rate = (cube(solved[1][1]) - cube(solved[0][1])) / (times[1] - times[0]);
  EXPECT_NEAR(rate / exact, 1, 0.08);  // At 50 nm, exp(l / r) is still 4 % above its linear part.
}

TEST(BinaryCase, IsSecondOrderInTheStep) {
  const std::array times{1000.0};
  const auto fraction = [&](double tolerance) {
    return solve_binary_case(times,
                             {.tolerance = tolerance, .refinement = 1e-3})[0][2];  // no splits
  };
  const double exact = fraction(1e-7);
  // A sixteenth of the tolerance is a quarter of the step.
  const double order =
      std::log(std::abs(fraction(6.4e-5) - exact) / std::abs(fraction(4e-6) - exact)) / std::log(4);
  EXPECT_NEAR(order, 2, 0.5);
}

struct CheckValue {
  const char* name;
  Heat heat;
  double yield;
  double tensile = no_value;
  double number = no_value;  // of precipitates [1/m3]
  double radius = no_value;  // [nm]
};

TEST(AlMgSi, MatchesAnIndependentImplementation) {
  const Recipe t4{.storage = 168 * hour};
  const Recipe t6 = aged(185, 5);
  const Hold bake{to_kelvin(185), 1800};
  const std::vector<CheckValue> cases{
      {"lean", treated(lean, t6), 109, 158, 1.9e21, 6.4},
      {"6060", treated(aa6060, t6), 196, 226, 1.0e22, 5.7},
      {"6082", treated(aa6082, t6), 307, 334, 3.0e22, 4.8},
      {"6016", treated(aa6016, t6), 246, 292, 2.2e22, 4.6},
      {"Mg-rich", treated(mg_rich, t6), 217, 279, 2.1e22, 4.5},
      {"6061", treated(aa6061, aged(175, 8)), 289, 345, 4.0e22, 4.0},
      {"6111", treated(aa6111, aged(180, 8)), 327, 376, 3.5e22, 4.4},
      {"6060 overaged", treated(aa6060, aged(185, 168)), 152, 178, 2.7e21, 9.2},
      {"6082 overaged", treated(aa6082, aged(185, 168)), 248, 276, 7.0e21, 7.9},
      {"6082 at 250 C", treated(aa6082, aged(250, 5)), 186, 223, 1.4e21, 13},
      {"6060 dissolved", reheated(treated(aa6060, t6), 10, 450, 10), 37, 139},
      {"6082 dissolved", reheated(treated(aa6082, t6), 10, 450, 10), 78, 189},
      {"6060 T4", treated(aa6060, t4), 80, 173},
      {"6082 T4", treated(aa6082, t4), 146, 250},
      {"direct bake", treated(aa6082, {.storage = 0, .ramp = 20, .first = bake}), 252, 312, 6.2e22,
       3.0},
      {"stored bake", treated(aa6082, {.storage = 168 * hour, .ramp = 20, .first = bake}), 185, 274,
       2.0e22, 2.8},
      {"slow quench",
       treated(aa6082,
               {.solution_temperature = to_kelvin(540), .quench_rate = 1, .first = t6.first}),
       205, 237, 8.3e21, 5.4},
      {"6082 210 C", treated(aa6082, aged(210, 100)), 202.2},
      {"6082 reheated 250 C", reheated(treated(aa6082, t6), 60, 250, 100 * hour), 116.6},
      {"6082 reheated 300 C", reheated(treated(aa6082, t6), 60, 300, hour), 134.8},
      {"6060 reheated 300 C", reheated(treated(aa6060, t6), 60, 300, hour), 75.9}};
  for (const CheckValue& expected : cases) {
    SCOPED_TRACE(expected.name);
    const Microstructure structure = age(frozen, expected.heat);
    const Strength found = strength(frozen, expected.heat.composition, structure);
    EXPECT_NEAR(found.yield, expected.yield, 1.5);
    if (has_value(expected.tensile)) {
      EXPECT_NEAR(found.tensile, expected.tensile, 1.5);
    }
    if (has_value(expected.number)) {
      EXPECT_NEAR(structure.precipitates.moments.number / expected.number, 1, 0.05);
      EXPECT_NEAR(structure.precipitates.mean_radius() / nanometre / expected.radius, 1, 0.04);
    }
  }
  const Particles clusters = age(frozen, treated(aa6082, t4)).clusters;
  EXPECT_NEAR(clusters.moments.number / 1.0e24, 1, 0.06);
  EXPECT_NEAR(clusters.mean_radius() / nanometre, 1.04, 0.02);
}

TEST(AlMgSi, ConservesSolute) {
  RandomHeats random(1);
  const Parameters::Chemistry& chemistry = frozen.chemistry;
  for (int trial = 0; trial < 200; ++trial) {
    const Heat heat = reheated(random.ordinary(), 60, random.between(20, 400), 600);
    const Microstructure structure = age(frozen, heat);
    double fraction = structure.coarse_fraction;
    for (const Particles* particles : {&structure.precipitates, &structure.clusters}) {
      for (const auto [number, radius] : particles->cohorts) {
        fraction += sphere_volume * number * cube(radius);
      }
    }
    const Composition& alloy = heat.composition;
    const double bound = chemistry.silicon_loss * (alloy.fe + alloy.mn + alloy.cr);
    EXPECT_NEAR(structure.solute.mg + (chemistry.particle_magnesium * fraction), alloy.mg, 2e-5);
    EXPECT_NEAR(structure.solute.si + (chemistry.particle_silicon * fraction) + bound, alloy.si,
                2e-5);
    EXPECT_GT(std::min(structure.solute.mg, structure.solute.si), 0);
  }
}

/// The RMS error in Rp0.2 at the default accuracy and at a finer one, against the converged one.
std::array<double, 2> refinement_errors(const std::function<Heat()>& next_heat) {
  constexpr int trials = 30;
  std::array<double, 2> squares{};
  for (int trial = 0; trial < trials; ++trial) {
    const Heat heat = next_heat();
    const double converged = strength(frozen, heat, Accuracy::converged()).yield;
    squares[0] += square(strength(frozen, heat).yield - converged);
    squares[1] += square(strength(frozen, heat, {0.002, 3}).yield - converged);
  }
  return {std::sqrt(squares[0] / trials), std::sqrt(squares[1] / trials)};
}

TEST(AlMgSi, ConvergesUnderRefinement) {
  RandomHeats random(2);
  const std::vector<std::function<Heat()>> kinds{
      [&] { return random.ordinary(); },
      [&] { return treated(random.ordinary().composition, {.storage = 168 * hour}); },
      [&] { return treated(random.ordinary().composition, aged(random.between(185, 200), 200)); },
      [&] { return reheated(treated(aa6082, aged(185, 5)), 60, random.between(250, 350), hour); },
      [&] {
        return treated(aa6082, {.quench_rate = random.log_between(1, 100),
                                .prestrain = random.between(0, 0.05),
                                .first = {to_kelvin(100), 2 * hour},
                                .second = {to_kelvin(190), 3 * hour}});
      }};
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const auto [usual, finer] = refinement_errors(kinds[kind]);
    EXPECT_LT(usual, 0.7) << kind;
    EXPECT_LT(finer, usual / 2) << kind;
  }
}

// Once all but a thousandth of the particles have dissolved, the result hangs on size differences
// near the rounding error of a float, and finer settings no longer help.
TEST(AlMgSi, StaysCloseInDeepCoarsening) {
  RandomHeats random(6);
  const auto [usual, finer] = refinement_errors(
      [&] { return treated(random.ordinary().composition, aged(random.between(200, 280), 100)); });
  EXPECT_LT(std::max(usual, finer), 1);
}

}  // namespace
}  // namespace remelt::wrought
