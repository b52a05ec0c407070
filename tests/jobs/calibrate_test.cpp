#include "remelt/jobs/calibrate.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "jobs/support.hpp"
#include "remelt/core/error.hpp"
#include "remelt/model/parameter_file.hpp"
#include "remelt/model/physics_fit.hpp"
#include "wrought/fixture.hpp"

namespace remelt::jobs {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Simulated tests of a metal whose particles are a tenth stronger, one of them mistyped.
TEST(PhysicsFit, RecoversAShiftDespiteAnOutlier) {
  wrought::Parameters truth = model::built_in_parameters();
  truth.yield.line_tension *= 1.1;
  wrought::RandomHeats random(1);
  model::Observations tests;
  for (std::size_t i = 0; i < 30; ++i) {
    tests.heats.push_back(random.ordinary());
    const double yield = strength(truth, tests.heats[i]).yield + (i == 0 ? 150 : 0);
    tests.rows.push_back({i, model::Property::yield, yield, fmt::to_string(i)});
  }
  for (const model::FitStart start : {model::FitStart::priors, model::FitStart::built_in}) {
    const wrought::Parameters fitted = model::fit_physics(tests, start);
    double before = 0;
    double after = 0;
    for (int i = 0; i < 20; ++i) {
      const wrought::Heat unseen = random.ordinary();
      const double yield = strength(truth, unseen).yield;
      before += square(strength(model::built_in_parameters(), unseen).yield - yield);
      after += square(strength(fitted, unseen).yield - yield);
    }
    EXPECT_LT(after, 0.5 * before);
  }
}

TEST(Calibrate, CountsABuiltInMeasurementOnce) {
  model::Observations all = model::built_in_observations();
  const std::size_t known = all.rows.size();
  const io::Records again =
      io::read_records(REMELT_SOURCE_DIR "/data/measurements/tensile_open.csv");
  add_observations(all, model::HeatTable(again, std::nullopt), "");
  EXPECT_EQ(all.rows.size(), known);
}

TEST(Calibrate, HoldsOutTheSpecimensOfAMeltTogether) {
  const io::Records tests = io::parse_records(
      "heat,Mg,Si,ageing_C,ageing_h,Rp02_MPa\n"
      "a,0.5,0.5,185,2,180\nb,0.503,0.5,185,5,200\nc,0.6,0.9,185,5,280\n",
      "tests.csv");
  for (const std::string column : {"", "heat"}) {
    model::Observations all;
    add_observations(all, model::HeatTable(tests, std::nullopt), column);
    ASSERT_EQ(all.rows.size(), 3);
    EXPECT_EQ(all.rows[0].group == all.rows[1].group, column.empty());
    EXPECT_NE(all.rows[0].group, all.rows[2].group);
  }
}

TEST(Calibrate, ScoresTheUsersTestsApartAndSaysIfTheFitIsNoBetter) {
  const std::vector<model::Observation> rows{{0, model::Property::yield, 200, "published"},
                                             {1, model::Property::yield, 200, "A"},
                                             {2, model::Property::yield, 200, "B"}};
  Result result;
  add_fit_scores(result, rows, 1, {{290, 205, 195}, {200, 201, 199}, {200, 210, 210}});
  ASSERT_EQ(text(result, "group", 3), "yours");
  EXPECT_DOUBLE_EQ(number(result, "rmse_built_in", 3), 5);
  EXPECT_DOUBLE_EQ(number(result, "rmse_held_out", 3), 10);
  EXPECT_DOUBLE_EQ(number(result, "n", 4), 3);
  EXPECT_THAT(result.notes, testing::ElementsAre(HasSubstr("no better")));
}

TEST(Calibrate, RefusesATableWithNothingToFit) {
  const HeatsInput input{
      io::parse_records("Mg,Si,ageing_C,ageing_h\n0.5,0.5,185,5\n", "tests.csv")};
  EXPECT_THAT([&] { std::ignore = calibrate(input); },
              ThrowsMessage<InputError>(HasSubstr("nothing to fit")));
}

}  // namespace
}  // namespace remelt::jobs
