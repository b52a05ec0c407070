#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "fixture.hpp"
#include "remelt/core/error.hpp"
#include "remelt/wrought/work_hardening.hpp"

namespace remelt::wrought {
namespace {

TEST(Ageing, SamplesOnTheWayEqualShorterHistories) {
  const Heat whole = treated(aa6082, aged(185, 50));
  const std::array times{100.0, 4.2 * hour, 6 * hour, 30 * hour, whole.history.back().time};
  const std::vector<Microstructure> states = age(frozen, whole, times);
  for (std::size_t i = 0; i < times.size(); ++i) {
    Heat part = whole;
    part.history = truncated(whole.history, times[i]);
    EXPECT_NEAR(strength(frozen, aa6082, states[i]).yield, strength(frozen, part).yield, 1e-3);
  }
}

TEST(Ageing, IsTheSameHoweverALineIsCut) {
  const Heat whole = treated(aa6060, aged(200, 30));
  Heat cut = whole;
  cut.history = {whole.history[1]};
  for (std::size_t i = 2; i < whole.history.size(); ++i) {
    const HistoryPoint& from = whole.history[i - 1];
    const HistoryPoint& to = whole.history[i];
    for (int piece = 1; piece <= 500; ++piece) {
      cut.history.push_back({std::lerp(from.time, to.time, piece / 500.0),
                             std::lerp(from.temperature, to.temperature, piece / 500.0)});
    }
  }
  EXPECT_NEAR(strength(frozen, cut).yield, strength(frozen, whole).yield, 1e-3);
}

TEST(Ageing, FollowsANoisyLogger) {
  RandomHeats random(3);
  for (const Composition& alloy : {aa6060, aa6082, aa6061}) {
    Heat smooth{alloy, to_kelvin(540), {}};
    Heat noisy = smooth;
    for (int seconds = 0; seconds <= 10 * hour; seconds += 10) {
      const double temperature = to_kelvin(195 - (175 * std::exp(-seconds / 900.0)));
      smooth.history.push_back({static_cast<double>(seconds), temperature});
      noisy.history.push_back(
          {static_cast<double>(seconds), temperature + random.between(-0.5, 0.5)});
    }
    const double converged = strength(frozen, smooth, Accuracy::converged()).yield;
    EXPECT_NEAR(strength(frozen, smooth).yield, converged, 1);
    EXPECT_NEAR(strength(frozen, noisy).yield, converged, 1.5);
  }
}

// A cohort for every sample would make the time of a solve grow with the square of their number.
TEST(Ageing, ADenseHistoryNeedsFewCohorts) {
  RandomHeats random(5);
  const Heat steady = treated(aa6082, {.storage = 24 * hour});
  Heat logged = steady;
  logged.history.clear();
  for (int seconds = 0; seconds <= 24 * hour; seconds += 2) {
    logged.history.push_back(
        {static_cast<double>(seconds), room_temperature + random.between(-0.3, 0.3)});
  }
  const Microstructure structure = age(frozen, logged);
  EXPECT_LT(structure.clusters.cohorts.size(), logged.history.size() / 20);
  EXPECT_NEAR(strength(frozen, aa6082, structure).yield,
              strength(frozen, steady, Accuracy::converged()).yield, 0.3);
}

TEST(Ageing, TakesAVanishingRampAsAJump) {
  const auto yield = [](double ramp) {
    return strength(frozen, treated(aa6082, {.storage = 0, .ramp = ramp, .first = {458, hour}}))
        .yield;
  };
  EXPECT_EQ(yield(1e-307), yield(0));
}

TEST(Ageing, AnUnfinishedSolveThrows) {
  EXPECT_THROW(std::ignore = age(frozen, treated(aa6060, aged(185, 5)), {.most_steps = 20}),
               SolveError);
}

TEST(Ageing, TakesFewStepsOnAnyAcceptedHeat) {
  RandomHeats random(10);
  for (int trial = 0; trial < 2000; ++trial) {
    EXPECT_NO_THROW(std::ignore = age(frozen, random.extreme(), {.most_steps = 3000})) << trial;
  }
}

TEST(Ageing, AgreesOnEveryInstructionSet) {
  const Heat heat = treated(aa6082, aged(200, 20));
  const double best = strength(frozen, heat).yield;
  for (const std::int64_t target : {HWY_AVX2, HWY_SSE2}) {
    if ((hwy::SupportedTargets() & target) == 0) continue;
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    EXPECT_NEAR(strength(frozen, heat).yield, best, 0.1) << hwy::TargetName(target);
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(YieldStrength, OfOneSizeFollowsTheClosedForm) {
  // At r = rc: sigma = 2 beta M G b sqrt(2 N r / sqrt 2).
  const Microstructure structure{.precipitates = {{{2e22, 4.37e-9}}}, .solute = {0.125, 0}};
  const YieldStrength parts = yield_strength(frozen, {.mn = 0.1}, structure);
  EXPECT_NEAR(parts.precipitates, 178.12, 0.01);
  EXPECT_NEAR(parts.solid_solution, 15 * 0.25, 1e-9);
  EXPECT_NEAR(parts.total(), 178.12 + 3.75 + 10 + 5.3, 0.01);
}

TEST(WorkHardening, NeckingIsTheMaximumOfTheEngineeringStress) {
  RandomHeats random(4);
  for (int trial = 0; trial < 20; ++trial) {
    const Heat heat = random.ordinary();
    const Microstructure structure = age(frozen, heat);
    const Strength found = strength(frozen, heat.composition, structure);
    const WorkHardening hardening(frozen, heat.composition, structure);
    double most = 0;
    for (int i = 0; i <= 5000; ++i) {
      most = std::max(most, (found.yield + hardening.stress(i * 1e-4)) * std::exp(-i * 1e-4));
    }
    EXPECT_NEAR(found.tensile, most, 1e-3);
  }
}

TEST(WorkHardening, StretchedT4YieldsOnItsOldFlowCurve) {
  Heat heat = treated(aa6082, {.storage = 168 * hour});
  const Microstructure before = age(frozen, heat);
  const double flow =
      strength(frozen, aa6082, before).yield + WorkHardening(frozen, aa6082, before).stress(0.05);
  heat.history.back().strain = 0.05;
  EXPECT_NEAR(strength(frozen, heat).yield, flow, 0.01);
}

TEST(Prestrain, SpeedsAgeingAndRecoversWhenHot) {
  Recipe bake = aged(185, 0.5);
  const double plain = age(frozen, treated(aa6016, bake)).precipitates.moments.fraction;
  bake.prestrain = 0.05;
  const Microstructure stretched = age(frozen, treated(aa6016, bake));
  EXPECT_GT(stretched.precipitates.moments.fraction, 1.3 * plain);
  EXPECT_LT(age(frozen, reheated(treated(aa6016, bake), 60, 400, hour)).dislocation_density,
            0.01 * stretched.dislocation_density);
}

}  // namespace
}  // namespace remelt::wrought
