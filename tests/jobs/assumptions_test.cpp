#include <fmt/format.h>

#include "jobs/support.hpp"
#include "remelt/jobs/predict.hpp"

namespace remelt::jobs {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view alloy = "heat,Mg,Si\nA,0.65,1\n";
constexpr std::string_view oven = "time_h,T_C\n0,20\n0.5,185\n2.5,185\n";

Result by_physics(std::string_view table, std::string_view histories = {}) {
  return predict(heats(table, histories), physics(), {learn::Method::physics});
}

double yield(std::string_view table, std::string_view histories = {}) {
  return number(by_physics(table, histories), "Rp02_pred", 0);
}

std::string refusal(std::string_view table, std::string_view histories = {}) {
  return io::error_of([&] { return by_physics(table, histories); });
}

std::string stored(std::string_view hours) {
  return fmt::format("Mg,Si,natural_ageing_h,ramp_h,ageing_C,ageing_h\n0.65,1,{},0.5,185,2\n",
                     hours);
}

TEST(History, WithoutStorageGetsTheTypicalOneAsARecipeDoes) {
  EXPECT_NEAR(yield(alloy, oven), yield(stored("")), 0.01);
  EXPECT_THAT(text(by_physics(alloy, oven), "assumed", 0), HasSubstr("natural_ageing_h 4"));
  EXPECT_NEAR(yield(stored("0"), oven), yield(stored("0")), 0.01);
}

TEST(History, ItsStorageIsPartOfTheHeatsStorage) {
  constexpr std::string_view waits = "time_h,T_C\n0,20\n1,20\n1.5,185\n3.5,185\n";
  EXPECT_NEAR(yield(alloy, waits), yield(stored("1")), 0.01);
  for (const char* hours : {"1", "2", "3", "24"}) {
    EXPECT_NEAR(yield(stored(hours), waits), yield(stored(hours)), 0.01) << hours;
  }
}

TEST(History, AHotOvenIsNoSolutionTreatment) {
  constexpr std::string_view slow =
      "Mg,Si,quench_K_s,natural_ageing_h,ramp_h,ageing_C,ageing_h\n0.65,1,1,4,0,260,0.2\n";
  EXPECT_NEAR(yield(slow, "time_h,T_C\n0,260\n0.2,260\n"), yield(slow), 0.01);
}

TEST(History, RefusesWhatDescribesNoCycle) {
  EXPECT_THAT(refusal(alloy, "time_h,T_C\n5,185\n"), HasSubstr("no time passes"));
  EXPECT_THAT(refusal(alloy, "heat,time_h,T_C\n,0,20\nA,1,185\nA,5,185\n"),
              HasSubstr("h.csv, line 2, column heat"));
  EXPECT_THAT(refusal(alloy, "time_h,Oven\n0,185\n5,185\n"),
              AllOf(HasSubstr("missing column T_C"), Not(HasSubstr("--map"))));
}

TEST(History, NeverGivesWayToTheRecipeInSilence) {
  const Result result =
      by_physics("heat,Mg,Si,ageing_h\n0417,0.5,0.5,5\nb,0.5,0.5,5\nC,0.5,0.5,5\n",
                 "heat,time_h,T_C\n417,0,200\n417,9,200\nB,0,200\nB,9,200\n");
  EXPECT_EQ(result.failed_rows, 2);
  EXPECT_THAT(text(result, "notes", 0), HasSubstr("but one for '417'"));
  EXPECT_THAT(text(result, "notes", 2), HasSubstr("own cycle is used"));
  EXPECT_THAT(result.notes, Contains(HasSubstr("replaces the ramp_h and ageing columns")));
}

TEST(Heats, ATemperWithoutOvenAgeingIsNotAged) {
  EXPECT_EQ(yield("Mg,Si,Temper\n0.65,1,T4\n"), yield("Mg,Si,ageing_h\n0.65,1,0\n"));
  EXPECT_EQ(yield("Mg,Si,Temper\n0.65,1,T6\n"), yield(alloy));
  EXPECT_EQ(yield("Mg,Si,Temper,ageing_h\n0.65,1,T4,5\n"), yield(alloy));
}

TEST(Heats, ATypicalValueDoesNotHideTheUsersOwn) {
  EXPECT_THAT(refusal("Mg,Si,Temp (C),Time (h)\n0.5,0.5,170,3\n"), HasSubstr("=ageing_C"));
  EXPECT_THAT(text(by_physics("Mg,Si,Quench\n0.5,0.5,air\n"), "notes", 0),
              HasSubstr("give the rate as quench_K_s"));
}

TEST(Heats, ANumberThatLooksLikeFahrenheitOrKsiNeedsItsUnit) {
  EXPECT_THAT(refusal("Mg,Si,Age temp\n0.5,0.5,365\n"),
              AllOf(HasSubstr("line 2, column Age temp"), HasSubstr("has no unit")));
  EXPECT_EQ(yield("Mg,Si,Age temp (F)\n0.65,1,365\n"), yield("Mg,Si,Age temp\n0.65,1,185\n"));
  EXPECT_GT(yield("Mg,Si,ageing_C\n0.5,0.5,365\n"), 0);
  EXPECT_THAT(io::error_of([] { return trained(heats("Mg,Si,YS\n0.5,0.5,26.1\n")); }),
              AllOf(HasSubstr("column YS"), HasSubstr("ksi")));
}

TEST(Heats, AShiftedRowHasOneFault) {
  EXPECT_THAT(refusal("Si,Mg,Fe\n0.44,0,47,0.2\n"),
              AllOf(HasSubstr("4 fields"), Not(HasSubstr("outside"))));
}

}  // namespace
}  // namespace remelt::jobs
