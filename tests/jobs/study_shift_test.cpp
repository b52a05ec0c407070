#include "remelt/jobs/study_shift.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "jobs/support.hpp"
#include "remelt/core/error.hpp"
#include "remelt/jobs/predict.hpp"
#include "remelt/jobs/shift_scores.hpp"

namespace remelt::jobs::shift {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<model::TensileTest> tests_of(const HeatsInput& input) {
  return read_tests(model::HeatTable(input.heats, input.histories), "").tests;
}

/// With Rp0.2 alone, which halves the fits.
Table first_rows(std::size_t count) {
  std::vector<std::size_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  Table plant = simulated_plant().heats.table.take(rows);
  plant.set_numbers("Rm_MPa", std::vector(count, no_value));
  return plant;
}

Result section(const Result& result, std::string_view key) {
  const auto found = std::ranges::find(result.sections, key, &Section::key);
  if (found == result.sections.end()) throw std::out_of_range("no section " + std::string(key));
  return {.rows = found->table};
}

/// Two heats of each family, all aged at one temperature, with Rm alone.
HeatsInput one_oven(int rows, double lean_mg = 0.4) {
  std::string table = "heat,Mg,Si,ageing_C,ageing_h,Rm_MPa\n";
  for (int row = 0; row < rows; ++row) {
    const int heat = row % 4;
    table += fmt::format("h{},{},{},185,{},{}\n", heat, heat < 2 ? lean_mg : 0.8,
                         0.4 + (0.1 * heat), 1 + (row % 7), 170 + (30 * heat) + (row % 7));
  }
  return heats(table);
}

TEST(ShiftSplit, HasThePapersSizesAndHolds6060Back) {
  const auto tests = tests_of(simulated_plant());
  const auto lean = [&](std::size_t i) { return is_6060(tests[i]); };
  for (const std::uint64_t seed : {0, 1, 2}) {
    const Split split = split_rows(tests, seed);
    EXPECT_THAT(split.table_sizes, ElementsAre(50, 567, 1267, 2319));
    EXPECT_THAT(split.sizes, testing::IsSupersetOf(split.table_sizes));
    EXPECT_EQ(split.sizes.size(), 12);
    EXPECT_EQ(split.validation.size(), 288);
    EXPECT_EQ(split.test.size(), 288);
    EXPECT_TRUE(std::ranges::none_of(std::span(split.training).first(1267), lean));
    EXPECT_TRUE(std::ranges::any_of(std::span(split.training).first(1317), lean));
    std::set<std::size_t> all(split.training.begin(), split.training.end());
    all.insert(split.validation.begin(), split.validation.end());
    all.insert(split.test.begin(), split.test.end());
    EXPECT_EQ(all.size(), tests.size());
  }
  EXPECT_NE(split_rows(tests, 0).test, split_rows(tests, 1).test);
}

TEST(ShiftSplit, ByAlloysNoHeatIsInTwoParts) {
  const auto tests = tests_of(simulated_plant());
  const Split split = split_alloys(tests, 0);
  std::size_t groups = 0;
  std::set<std::string> all;
  for (const auto& part : {split.training, split.validation, split.test}) {
    std::set<std::string> own;
    for (const std::size_t i : part) own.insert(tests[i].group);
    groups += own.size();
    all.merge(own);
  }
  EXPECT_EQ(groups, 46);
  EXPECT_EQ(all.size(), 46);
}

TEST(ShiftScores, TheValidationSetChoosesTheWeight) {
  // The truth lies 30 % of the way from the physics to the trees; the test set says otherwise.
  Case one{.measured = 130};
  one.estimates[index_of(learn::Method::physics)].value = 100;
  one.estimates[index_of(learn::Method::xgboost)].value = 200;
  one.closeness = {1, 1, std::sqrt(0.3), 1, 1};
  Case other = one;
  other.measured = 200;
  const std::vector<Stage> stages{{8000, 8000, {one}, {other}}};
  const Tuning tuning = tune(stages);
  EXPECT_EQ(tuning.static_weight, 0.3);
  ASSERT_EQ(tuning.grid.size(), 375);
  EXPECT_EQ(tuning.grid.front().settings.neighbours, 12);
  EXPECT_EQ(tuning.grid.front().settings.sharpness, 2);
  EXPECT_NEAR(tuning.grid.front().validation_rmse, 0, 1e-9);
}

TEST(StudyShift, ScoresHeldOutTestsAndGivesEveryFigure) {
  const Table plant = first_rows(270);
  const HeatsInput input = heats(csv(plant));
  const Result result = study_shift(input, model::built_in_parameters());
  ASSERT_EQ(result.rows.rows(), 4 * learn::methods.size());
  for (const std::string_view key :
       {"table_3_by_alloy", "paper_table_3", "table_2", "table_2_grid", "ablations", "figure_3",
        "figure_3_alloys", "figure_4a", "figure_4b", "figure_4c", "figure_5"}) {
    EXPECT_GT(section(result, key).rows.rows(), 0) << key;
  }
  EXPECT_THAT(render(result, io::Format::text), HasSubstr("private data"));
  EXPECT_THAT(render(result, io::Format::text), testing::Not(HasSubstr("Figure")));

  // The last size is what train and predict give on the same rows.
  const Split split = split_rows(tests_of(input), 0);
  const model::StrengthModel model = trained(heats(csv(plant.take(split.training))));
  const HeatsInput held_out = heats(csv(plant.take(split.test)));
  for (const learn::Method method : learn::methods) {
    const Result predicted = predict(held_out, model, {method});
    double sum = 0;
    for (std::size_t row = 0; row < split.test.size(); ++row) {
      sum += square(number(predicted, "Rp02_pred", row) - number(predicted, "Rp02_MPa", row));
    }
    const std::size_t row = (3 * learn::methods.size()) + index_of(method);
    EXPECT_EQ(text(result, "method", row), name_of(method));
    EXPECT_NEAR(number(result, "rmse_all", row), std::sqrt(sum / split.test.size()), 1e-6);
  }

  // Trees that are not trained again differ only once the 6060 alloys have entered.
  const Result curves = section(result, "figure_5");
  const auto curve = [&](std::string_view method) {
    std::vector<double> errors;
    for (std::size_t row = 0; row < curves.rows.rows(); ++row) {
      if (text(curves, "split", row) == "rows" && text(curves, "method", row) == method &&
          text(curves, "alloys", row) == "6060") {
        errors.push_back(number(curves, "rmse_MPa", row));
      }
    }
    return errors;
  };
  const std::size_t entry = std::ranges::find(split.sizes, split.entry) - split.sizes.begin();
  EXPECT_NEAR(curve("trees_not_retrained").at(entry), curve("blend").at(entry), 1e-9);
  EXPECT_NE(curve("trees_not_retrained").back(), curve("blend").back());
  EXPECT_NE(curve("g_equals_1").back(), curve("blend").back());
  EXPECT_GT(number(result, "rmse_6060", 9), number(result, "rmse_6060", 13))
      << "the trees improve on 6060 once they have seen it";
}

TEST(StudyShift, GoesOnPastAZeroRangeAndIgnoresTheThreadCount) {
  const auto run = [](int threads) {
    Result result;
    with_threads(threads,
                 [&] { result = study_shift(one_oven(120), model::built_in_parameters()); });
    return result;
  };
  const Result result = run(2);
  EXPECT_THAT(result.notes, Contains(HasSubstr("Algorithm 1 as printed fails")));
  EXPECT_THAT(result.notes, Contains(HasSubstr("split by alloys is left out")));
  EXPECT_THAT(result.notes, Contains(HasSubstr("too few tests have Rp02")));
  EXPECT_EQ(text(result, "strength", 0), "Rm");
  const Result changes = section(result, "ablations");
  EXPECT_TRUE(has_value(number(changes, "mean_all", 0)));
  EXPECT_EQ(text(changes, "method", 5), "printed_algorithm");
  EXPECT_FALSE(has_value(number(changes, "mean_all", 5)));
  EXPECT_EQ(render(result, io::Format::json), render(run(1), io::Format::json));
}

TEST(StudyShift, RefusesTooFewTestsAndOneFamily) {
  EXPECT_THAT([] { return study_shift(one_oven(99), model::built_in_parameters()); },
              ThrowsMessage<InputError>(HasSubstr("100 tests or more, but there are 99")));
  EXPECT_THAT([] { return study_shift(one_oven(200, 0.7), model::built_in_parameters()); },
              ThrowsMessage<InputError>(HasSubstr("but there are 0 and 160")));
}

}  // namespace
}  // namespace remelt::jobs::shift
