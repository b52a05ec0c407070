#include "remelt/jobs/age.hpp"

#include <fmt/format.h>

#include <cmath>

#include "jobs/support.hpp"
#include "remelt/model/heat_table.hpp"
#include "remelt/plan/pass_chance.hpp"

namespace remelt::jobs {
namespace {

using testing::HasSubstr;

constexpr std::string_view header = "heat,Mg,Si,Fe,Mn,Cu,Cr,natural_ageing_h,ramp_h";
constexpr std::string_view heat = "A,0.55,0.6,0.2,0.05,0.02,0,4,0.5";

AgeOptions at_least(double rp02, std::optional<learn::Method> method = {}) {
  return {.spec = {.request = {.min_rp02 = rp02}}, .method = method};
}

Result aged(const model::StrengthModel& model, const AgeOptions& options) {
  return age(heats(fmt::format("{}\n{}\n", header, heat)).heats, model, options);
}

/// The chance of each row of a table with ageing columns, from a solve of its own.
std::vector<double> chances(const std::string& rows, const model::StrengthModel& model,
                            learn::Method method, double rp02) {
  const HeatsInput input = heats(rows);
  const model::HeatTable table(input.heats, std::nullopt);
  std::vector<double> found;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const model::AssessedHeat assessed(model.parameters, table.read(i).described);
    found.push_back(
        plan::pass_chance(model, predict(model, assessed, method), {.min = {rp02, no_value}}));
  }
  return found;
}

TEST(Age, EveryMethodGivesASafeCycleThatBruteForceCannotShorten) {
  using enum learn::Method;
  for (const auto& [method, rp02] : {std::pair{physics, 200.0}, std::pair{calibrated, 200.0},
                                     std::pair{xgboost, 205.0}, std::pair{blend, 205.0}}) {
    SCOPED_TRACE(name_of(method));
    const Result result = aged(plant_model(), at_least(rp02, method));
    ASSERT_GE(number(result, "p_pass", 0), 0.95);
    EXPECT_NEAR(chances(csv(result.rows), plant_model(), method, rp02).at(0),
                number(result, "p_pass", 0), 1e-9);
    std::string shorter = fmt::format("{},ageing_C,ageing_h\n", header);
    const double longest = number(result, "ageing_h", 0) / 1.02;
    ASSERT_GT(longest, 0.5);
    for (int celsius = 160; celsius <= 200; ++celsius) {
      for (int step = 0; longest * std::pow(0.93, step) >= 0.5; ++step) {
        shorter += fmt::format("{},{},{:.5f}\n", heat, celsius, longest * std::pow(0.93, step));
      }
    }
    EXPECT_THAT(chances(shorter, plant_model(), method, rp02), testing::Each(testing::Lt(0.95)));
  }
}

TEST(Age, GainsNothingWhereTheModelHasNoTests) {
  AgeOptions options = at_least(215);
  options.limits = {.celsius = {160, 280}, .hours = {0.01, 24}};
  const Result sure = aged(plant_model(), options);
  options.limits.confidence = 0.5;  // The prediction alone, with no regard to its interval.
  const Result blind = aged(plant_model(), options);
  const auto width = [](const Result& result) {
    return number(result, "Rp02_high", 0) - number(result, "Rp02_low", 0);
  };
  EXPECT_GT(number(blind, "ageing_C", 0), 220);
  EXPECT_LE(number(sure, "ageing_C", 0), 215);
  EXPECT_GT(width(blind), 1.5 * width(sure));
}

TEST(Age, NoSafeCycleLeavesTheCycleEmpty) {
  const Result result = aged(physics(), at_least(230));
  EXPECT_EQ(result.failed_rows, 1);
  for (const char* const column : {"ageing_C", "ageing_h", "p_pass", "latest_h", "Rp02_pred"}) {
    EXPECT_FALSE(has_value(number(result, column, 0))) << column;
  }
  EXPECT_THAT(text(result, "notes", 0), HasSubstr("NO SAFE CYCLE"));
  const std::string best = fmt::format("{},ageing_C,ageing_h\n{},{},{}\n", header, heat,
                                       number(result, "best_C", 0), number(result, "best_h", 0));
  EXPECT_NEAR(chances(best, physics(), learn::Method::physics, 230).at(0),
              number(result, "best_p_pass", 0), 1e-9);
}

TEST(Age, ALoadSharesTheCycleThatItsWeakestHeatNeeds) {
  const HeatsInput input = heats(
      "heat,load,Mg,Si,quench_K_s\nrich,L1,0.7,0.8,50\nalone,,0.7,0.8,50\nlean,l1,0.5,0.5,50\n"
      "bad,L1,,0.5,50\nlean alone,,0.5,0.5,50\n");
  const Result result = age(input.heats, physics(), at_least(135));
  EXPECT_EQ(result.failed_rows, 1);
  EXPECT_EQ(number(result, "ageing_h", 0), number(result, "ageing_h", 2));
  EXPECT_EQ(number(result, "ageing_h", 0), number(result, "ageing_h", 4));
  EXPECT_LT(number(result, "ageing_h", 1), number(result, "ageing_h", 0));
  EXPECT_GT(number(result, "p_pass", 0), number(result, "p_pass", 2));
  EXPECT_FALSE(has_value(number(result, "ageing_h", 3)));
  EXPECT_THAT(text(result, "notes", 0), HasSubstr("limited by lean"));
  EXPECT_THAT(text(result, "notes", 0), HasSubstr("does not cover"));
}

}  // namespace
}  // namespace remelt::jobs
