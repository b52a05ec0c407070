#include "remelt/jobs/predict_log.hpp"

#include <fmt/format.h>

#include <random>

#include "jobs/support.hpp"
#include "remelt/io/files.hpp"
#include "remelt/jobs/log_history.hpp"
#include "remelt/wrought/recipe.hpp"

namespace remelt::jobs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

constexpr std::string_view one_heat = "heat,Mg,Si,quench_K_s,prestrain\nA,0.6,0.9,5,0.01\n";

Result in_oven(std::string_view log, std::string_view table = one_heat) {
  return predict_log(heats(table), io::read_log(io::parse_grid(std::string(log), "o.csv"), "o.csv"),
                     physics());
}

double by_recipe(double hours) {
  return number(predict(heats(fmt::format("Mg,Si,quench_K_s,prestrain,ramp_h,ageing_C,ageing_h\n"
                                          "0.6,0.9,5,0.01,0.5,185,{}\n",
                                          hours)),
                        physics()),
                "Rp02_pred", 0);
}

TEST(PredictLog, AgreesWithTheSameCycleAsARecipe) {
  const Result result =
      in_oven("min,Air (C),Load (C)\n0,200,20\n60,200,20\n90,190,185\n150,190,185\n");
  ASSERT_EQ(result.rows.rows(), 1);
  EXPECT_NEAR(number(result, "Rp02_pred", 0), by_recipe(1), 0.01);
  EXPECT_THAT(text(result, "assumed", 0), HasSubstr("natural_ageing_h 4"));
}

TEST(PredictLog, TakesNoShortHoldForASpike) {
  const Result result = in_oven("min,Load (C)\n0,20\n30,185\n90,185\n100,20\n");
  EXPECT_NEAR(number(result, "Rp02_pred", 0), by_recipe(1), 2);
}

TEST(PredictLog, RefusesMonthsOfSwings) {
  std::string log = "min,Load (C)\n";
  for (int i = 0; i < 60'000; ++i) log += fmt::format("{},{}\n", 2 * i, 20 + (i % 2));
  EXPECT_THAT(io::error_of([&] { in_oven(log); }), HasSubstr("keep the rows of one load"));
}

TEST(PredictLog, FindsThePeakThatALongerRecipeReaches) {
  const Result result = in_oven("min,Load (C)\n0,20\n30,185\n60,185\n");
  const double more = number(result, "more_h", 0);
  const double peak = by_recipe(0.5 + more);
  EXPECT_NEAR(number(result, "Rp02_pred", 0) + number(result, "Rp02_gain", 0), peak, 0.5);
  EXPECT_GT(peak, by_recipe(0.5 + (more / 2)));
  EXPECT_GT(peak, by_recipe(0.5 + (more * 2)));
  const Result over_aged = in_oven("h,Load (C)\n0,20\n0.5,210\n12,210\n");
  EXPECT_EQ(number(over_aged, "more_h", 0), 0);
  EXPECT_EQ(number(over_aged, "Rp02_gain", 0), 0);
}

TEST(PredictLog, GivesEachHeatAtEachMetalProbe) {
  const Result result =
      in_oven(io::read_file(REMELT_SOURCE_DIR "/tests/data/inputs/oven_probes.csv"),
              "heat,Mg,Si\nA,0.47,0.44\nB,9,0.46\n");
  EXPECT_THAT(io::texts({.table = result.rows}, "probe"),
              ElementsAre("#2 Top", "#3 Core", "#4 Bottom", "#2 Top", "#3 Core", "#4 Bottom"));
  const Result top = predict(heats("Mg,Si\n0.47,0.44\n",
                                   "time_h,T (F)\n0,72\n0.5,230\n1,329\n1.5,356\n2,365\n6,365\n"
                                   "6.5,239\n7,140\n"),
                             physics());
  EXPECT_NEAR(number(result, "Rp02_pred", 0), number(top, "Rp02_pred", 0), 0.01);
  EXPECT_THAT(number(result, "Rp02_pred", 2), IsNan());
  EXPECT_THAT(text(result, "notes", 2), HasSubstr("failed at 2:00:00"));
  EXPECT_THAT(text(result, "notes", 3), HasSubstr("column Mg"));
  EXPECT_EQ(result.failed_rows, 4);
  EXPECT_THAT(csv(result.sections.at(0).table), HasSubstr("#3 Core,metal,185.0,175,217.5,1,0,\n"));
}

TEST(PredictLog, NeverUsesTheAirOrTheSetPoint) {
  const std::string_view log = "h,SP (C),Oven (C)\n0,185,20\n1,185,185\n5,185,185\n";
  EXPECT_THAT(io::error_of([&] { in_oven(log); }), HasSubstr("no sound probe in the metal"));
}

TEST(PredictLog, UsesAProbeThatDiedOnlyOnceTheLoadWasCool) {
  const Result result = in_oven(
      "h,Top (C),Core (C),Load 3 (C)\n0,20,20,20\n1,185,185,21\n4,185,185,22\n5,70,OPEN,21\n"
      "6,OPEN,OPEN,22\n");
  EXPECT_GT(number(result, "Rp02_pred", 0), 200);
  EXPECT_THAT(number(result, "Rp02_pred", 1), IsNan());
  EXPECT_THAT(text(result, "notes", 2), HasSubstr("not in the load"));
}

TEST(PredictLog, WidensTheIntervalOverAGapThatNoProbeSpans) {
  const auto with_gap = [](std::string_view gap) {
    std::string log = "min,Air (C),Load (C)\n0,20,20\n";
    for (int minute = 10; minute <= 180; minute += 2) {
      log += fmt::format("{},{}\n", minute, minute > 20 && minute < 170 ? gap : "185,185");
    }
    return in_oven(log);
  };
  const Result whole = with_gap("185,185");
  const Result spanned = with_gap("185,----");
  const Result unseen = with_gap(",");
  EXPECT_EQ(number(spanned, "Rp02_low", 0), number(whole, "Rp02_low", 0));
  EXPECT_EQ(number(unseen, "Rp02_pred", 0), number(whole, "Rp02_pred", 0));
  EXPECT_LT(number(unseen, "Rp02_low", 0), number(whole, "Rp02_low", 0) - 20);
  EXPECT_THAT(text(unseen, "notes", 0), HasSubstr("no readings for 150 min"));
}

TEST(PredictLog, FailsAProbeThatMissedTheHeating) {
  std::string log = "min,Top (C),Core (C)\n0,20,20\n";
  for (int minute = 10; minute <= 300; minute += 10) {
    log += fmt::format("{},185,{}\n", minute, minute < 240 ? "OPEN" : "185");
  }
  EXPECT_THAT(text(in_oven(log), "notes", 1), HasSubstr("no reading from 0:00:00 to 4:00:00"));
}

TEST(PredictLog, RefusesALoneProbeThatCameBackCooler) {
  std::string log = "min,Load (C)\n0,20\n";
  for (int minute = 10; minute <= 300; minute += 10) {
    log += fmt::format("{},{}\n", minute, minute < 60 ? "150" : (minute < 280 ? "OPEN" : "105"));
  }
  EXPECT_THAT(io::error_of([&] { in_oven(log); }), HasSubstr("no reading from 0:50:00 to 4:40:00"));
}

// Invented cycles: a lagging load, a controller that hunts, and noise of 0.5 K. The solver is set
// fine, so that its own error does not count.
TEST(PredictLog, CondensingALogMovesStrengthByUnderTwoMegapascals) {
  std::mt19937 random(1);
  std::normal_distribution noise(0.0, 0.5);
  const wrought::Parameters parameters = model::built_in_parameters();
  double worst = 0;
  double worst_from_truth = 0;
  for (const double soak : {160.0, 185.0, 210.0}) {
    for (const double hours : {0.75, 2.0, 8.0}) {
      const int count = hours == 8 && soak == 185 ? 100'000 : 3000;
      ThermalHistory readings;
      ThermalHistory truth;
      for (int i = 0; i < count; ++i) {
        const double time = hours * hour * i / count;
        const double celsius =
            soak - ((soak - 20) * std::exp(-time / 400)) + (2 * std::sin(time / 150));
        truth.push_back({time, to_kelvin(celsius)});
        readings.push_back({time, to_kelvin(celsius + noise(random))});
      }
      const ThermalHistory few = condensed(readings);
      EXPECT_LT(few.size(), 30 + (60 * hours));
      const auto strength = [&](const ThermalHistory& history) {
        return wrought::strength(parameters,
                                 {{.mg = 0.6, .si = 0.9, .fe = 0.2}, to_kelvin(550), history},
                                 wrought::Accuracy::converged());
      };
      const wrought::Strength full = strength(readings);
      const wrought::Strength quick = strength(few);
      worst_from_truth = std::max(worst_from_truth, std::abs(quick.yield - strength(truth).yield));
      worst = std::max(
          {worst, std::abs(quick.yield - full.yield), std::abs(quick.tensile - full.tensile)});
    }
  }
  EXPECT_LT(worst, 2);
  EXPECT_LT(worst_from_truth, 0.2);
  RecordProperty("worst_from_truth_MPa", fmt::to_string(worst_from_truth));
  RecordProperty("worst_MPa", fmt::to_string(worst));
}

}  // namespace
}  // namespace remelt::jobs
