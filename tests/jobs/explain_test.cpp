#include "remelt/jobs/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "jobs/support.hpp"

namespace remelt::jobs {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

Result section(const Result& result, std::string_view key) {
  const auto found = std::ranges::find(result.sections, key, &Section::key);
  if (found == result.sections.end()) throw std::out_of_range("no section " + std::string(key));
  return {.rows = found->table};
}

std::vector<std::string> differences(const Result& result) {
  return io::texts({.table = section(result, "differences").rows}, "difference");
}

std::map<std::string, double> yield_shares(const Result& result) {
  std::map<std::string, double> shares;
  const Result gap = section(result, "differences");
  for (std::size_t row = 0; row < gap.rows.rows(); ++row) {
    shares[text(gap, "difference", row)] = number(gap, "Rp02_MPa", row);
  }
  return shares;
}

void expect_shares_to_sum(const Result& result) {
  const Result gap = section(result, "differences");
  for (const std::string strength : {"Rp02", "Rm"}) {
    const std::vector<double>& shares = gap.rows.numbers(strength + "_MPa")->values;
    EXPECT_NEAR(std::reduce(shares.begin(), shares.end()),
                number(result, strength + "_pred", 1) - number(result, strength + "_pred", 0),
                1e-9);
  }
}

const model::StrengthModel& small_model() {
  static const model::StrengthModel model = trained(
      heats("heat,Mg,Si,ageing_C,ageing_h,Rp02_MPa,Rm_MPa\n"
            "far,0.9,1.0,185,5,300,330\nnear,0.5,0.5,185,5,200,230\nnear,0.5,0.5,185,5,210,\n"
            "hot,0.5,0.5,205,1,190,220\nrich,0.6,0.5,185,5,225,250\n"));
  return model;
}

TEST(Explain, MechanismsAndCorrectionSumToThePrediction) {
  const HeatsInput input =
      heats("Mg,Si,Mn,prestrain\n0.5,0.5,0.1,0.02\n0.7,1,0.5,0\n0.4,0.6,0,0\n");
  const PredictOptions trees{learn::Method::xgboost};
  const Result result = explain(input, small_model(), trees);
  const Result plain = predict(input, small_model(), trees);
  for (std::size_t row = 0; row < 3; ++row) {
    double sum = 0;
    for (const auto& mechanism : wrought::mechanisms) {
      sum += number(result, fmt::format("Rp02_{}", mechanism.first), row);
    }
    EXPECT_NEAR(sum + number(result, "Rp02_correction", row), number(plain, "Rp02_pred", row),
                1e-9);
    EXPECT_NEAR(
        sum + number(result, "Rm_work_hardening", row) + number(result, "Rm_correction", row),
        number(plain, "Rm_pred", row), 1e-9);
    EXPECT_NE(number(result, "Rp02_correction", row), 0);
  }
  EXPECT_EQ(result.rows.columns().back().name, "notes");
  EXPECT_THROW(section(result, "differences"), std::out_of_range);
}

TEST(Explain, AFailedRowStaysEmptyAndPhysicsHasNoCorrection) {
  const Result result = explain(heats("Mg,Si\n0.5,0.5\n47,0.5\n"), physics());
  EXPECT_EQ(result.failed_rows, 1);
  EXPECT_EQ(number(result, "Rp02_correction", 0), 0);
  EXPECT_FALSE(has_value(number(result, "Rp02_precipitates", 1)));
  EXPECT_TRUE(result.sections.empty());
}

TEST(Explain, ListsDistinctNearestTestsInOrder) {
  const Result result =
      explain(heats("heat,Mg,Si,ageing_C,ageing_h\nx,0.52,0.5,185,5\n"), small_model());
  EXPECT_THAT(text(result, "nearest_tests", 0), testing::StartsWith("near (0.2), rich (0.8), hot"));
  const Result nearest = section(result, "nearest_tests");
  EXPECT_EQ(number(nearest, "tests", 0), 2);
  EXPECT_EQ(number(nearest, "Rp02_MPa", 0), 205);
  EXPECT_EQ(number(nearest, "Rm_MPa", 0), 230);
  EXPECT_NEAR(number(nearest, "ageing_C", 2), 205, 1e-9);
  EXPECT_EQ(number(nearest, "Rp02_pred", 1),
            number(predict(heats("Mg,Si,ageing_C,ageing_h\n0.6,0.5,185,5\n"), small_model()),
                   "Rp02_pred", 0));
}

TEST(Explain, ASingleDifferenceTakesTheWholeGap) {
  const Result result =
      explain(heats("heat,Mg,Si,quench_K_s\na,0.7,1,70\nb,0.7,1,0.9\n"), physics());
  EXPECT_THAT(differences(result), ElementsAre("quench_K_s"));
  EXPECT_LT(yield_shares(result)["quench_K_s"], -1);
  expect_shares_to_sum(result);
  EXPECT_THAT(result.notes, Contains(HasSubstr("MPa: quench_K_s -")));
}

TEST(Explain, SharesAreTheMeanOverEveryOrder) {
  const std::array<std::string, 3> names{"Mg", "natural_ageing_h", "ageing_h"};
  const std::string header = "Si,Mg,natural_ageing_h,ageing_h\n";
  const auto row = [](unsigned bits) {
    return fmt::format("0.6,{},{},{}\n", bits & 1U ? 0.7 : 0.4, bits & 2U ? 48 : 1,
                       bits & 4U ? 6 : 1);
  };
  const auto yield = [&](unsigned bits) {
    return number(predict(heats(header + row(bits)), physics()), "Rp02_pred", 0);
  };
  std::array<double, 3> expected{};
  std::array<unsigned, 3> order{0, 1, 2};
  do {
    unsigned bits = 0;
    for (const unsigned factor : order) {
      expected[factor] += (yield(bits | 1U << factor) - yield(bits)) / 6;
      bits |= 1U << factor;
    }
  } while (std::ranges::next_permutation(order).found);
  auto forward = yield_shares(explain(heats(header + row(0) + row(7)), physics()));
  auto backward = yield_shares(explain(heats(header + row(7) + row(0)), physics()));
  for (std::size_t i = 0; i < names.size(); ++i) {
    EXPECT_NEAR(forward[names[i]], expected[i], 1e-6);
    EXPECT_NEAR(backward[names[i]], -expected[i], 1e-6);
  }
}

TEST(Explain, ManyDifferencesSumAndComeLargestFirst) {
  const Result result = explain(
      heats("Mg,Si,Zn,Ti,solution_C,prestrain,ramp_h,ageing_C,ageing_h,ageing2_C,ageing2_h\n"
            "0.5,0.5,0.01,0.01,530,0,0.5,175,3,,\n0.6,0.8,0.03,0.02,550,0.02,1,185,4,200,1\n"),
      small_model(), {learn::Method::xgboost});
  EXPECT_THAT(differences(result),
              UnorderedElementsAre("Mg", "Si", "Zn, Ti", "solution_C", "prestrain", "ramp_h",
                                   "ageing_C", "ageing_h", "second hold"));
  expect_shares_to_sum(result);
  const Result gap = section(result, "differences");
  EXPECT_TRUE(std::ranges::is_sorted(gap.rows.numbers("Rp02_MPa")->values, std::greater{},
                                     [](double share) { return std::abs(share); }));
}

TEST(Explain, T4DiffersFromT6InTheAgeingTimeAlone) {
  EXPECT_THAT(
      differences(explain(heats("Mg,Si,natural_ageing_h,ageing_h\n0.5,0.5,24,0\n0.5,0.5,24,5\n"),
                          physics())),
      ElementsAre("ageing_h"));
}

TEST(Explain, ALoggedHistoryIsOneFactor) {
  const std::string two =
      "heat,Mg,Si,quench_K_s,natural_ageing_h,ageing_h\na,0.5,0.5,50,2,5\nb,0.6,0.5,5,9,5\n";
  const std::string header = "heat,time_h,T_C\n";
  const Result oven =
      explain(heats(two, header + "b,0,20\nb,1,170\nb,2,190\nb,3,150\n"), physics());
  EXPECT_THAT(differences(oven),
              UnorderedElementsAre("Mg", "quench_K_s", "natural_ageing_h", "ageing history"));
  expect_shares_to_sum(oven);
  const Result whole =
      explain(heats(two, header + "b,0,540\nb,0.5,540\nb,0.51,25\nb,1,185\nb,4,185\n"), physics());
  EXPECT_THAT(differences(whole), UnorderedElementsAre("Mg", "history"));
  expect_shares_to_sum(whole);
}

TEST(Explain, SaysWhenTwoHeatsAreAlike) {
  EXPECT_THAT(explain(heats("Mg,Si\n0.5,0.5\n0.5,0.5\n"), physics()).notes,
              Contains(HasSubstr("differ in nothing")));
}

}  // namespace
}  // namespace remelt::jobs
