#include <fmt/format.h>

#include <cmath>

#include "jobs/support.hpp"
#include "remelt/jobs/curve.hpp"
#include "remelt/jobs/predict.hpp"

namespace remelt::jobs {
namespace {

using learn::Method;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view one_heat = "heat,Mg,Si,ageing_C,ageing_h\n0417,0.5,0.6,185,5\n";

Result by_physics(std::string_view table, std::string_view histories = {}) {
  return predict(heats(table, histories), physics(), {Method::physics});
}

void expect_no_results(const Result& result, std::size_t row) {
  for (const Column& column : result.rows.columns()) {
    if (column.name.starts_with("Rp02_") || column.name.starts_with("Rm_") ||
        column.name.ends_with("_pred")) {
      EXPECT_FALSE(has_value(number(result, column.name, row))) << column.name;
    }
  }
  EXPECT_EQ(text(result, "method", row), "");
}

TEST(Predict, ARecipeAndItsHistoryAgreeInEveryMethod) {
  const HeatsInput recipe = heats(
      "Mg,Si,solution_C,quench_K_s,prestrain,natural_ageing_h,ramp_h,ageing_C,ageing_h\n"
      "0.5,0.6,524,14,0.01,4,0.5,185,5\n");
  const HeatsInput whole =
      heats("Mg,Si\n0.5,0.6\n",
            "time_h,T_C,prestrain\n0,524,\n0.01,20,0.01\n4.01,20,\n4.51,185,\n9.51,185,\n");
  const HeatsInput oven_only = heats(
      "heat,Mg,Si,solution_C,quench_K_s,prestrain,natural_ageing_h\nA,0.5,0.6,524,14,0.01,4\n",
      "heat,time_h,T_C\nB,0,100\nB,1,100\nA,0,20\nA,0.5,185\nA,2,185\nA,5.5,185\n");
  for (const std::string_view name : learn::method_names) {
    const PredictOptions options{learn::method_named(name), wrought::Accuracy::converged()};
    const Result expected = predict(recipe, plant_model(), options);
    for (const HeatsInput* input : {&whole, &oven_only}) {
      const Result result = predict(*input, plant_model(), options);
      for (const char* column : {"Rp02_pred", "Rm_pred"}) {
        EXPECT_NEAR(number(result, column, 0), number(expected, column, 0), 0.1) << name;
      }
    }
  }
}

TEST(Predict, AMissingOrBadHistoryFailsItsHeatAlone) {
  const Result result = by_physics("heat,Mg,Si\nA,0.5,0.6\nB,0.5,0.6\nC,0.5,0.6\n",
                                   "heat,time_h,T_C\nA,0,185\nA,5,185\nB,2,185\nB,1,185\n");
  EXPECT_GT(number(result, "Rp02_pred", 0), 0);
  EXPECT_THAT(text(result, "notes", 1), HasSubstr("h.csv, line 5, column time_h: time runs back"));
  EXPECT_THAT(text(result, "notes", 2), HasSubstr("no history for 'C'"));
  expect_no_results(result, 1);
  expect_no_results(result, 2);
}

TEST(Predict, AbsentValuesAreAssumedAndSaid) {
  const Result result = by_physics(
      "Mg,Si,Fe,Mn,Cu,Cr,solution_C,natural_ageing_h,ramp_h,ageing_C,ageing_h\n"
      "0.5,0.6,,,,,,,,,\n"
      "0.5,0.6,0.2,0,0,0,550,4,20 min,185,5\n"
      "0.5,0.6,0.2,0,0,0,540,,,,0\n");
  EXPECT_EQ(result.failed_rows, 0);
  EXPECT_NEAR(number(result, "Rp02_physics", 0), number(result, "Rp02_physics", 1), 1e-3);
  EXPECT_EQ(text(result, "assumed", 0),
            "Fe 0.2, Mn 0, Cu 0, Cr 0, solution_C 550, quench_K_s instant, natural_ageing_h 4, "
            "ramp_h 0.333, ageing_C 185, ageing_h 5");
  EXPECT_THAT(text(result, "notes", 0), HasSubstr("185 C for 5 h is assumed"));
  EXPECT_EQ(text(result, "assumed", 1), "quench_K_s instant");
  EXPECT_EQ(text(result, "assumed", 2), "quench_K_s instant, natural_ageing_h 168");
  EXPECT_THAT(result.notes, Contains(HasSubstr("assumed for: Fe (1 of 3 rows)")));
}

TEST(Predict, ABadRowNamesLineColumnAndRemedyAndStopsNoOther) {
  const double alone = number(by_physics(one_heat), "Rp02_pred", 0);
  for (const auto& [row, column, remedy] :
       std::vector<std::array<std::string, 3>>{{"high,0.6,185,5", "Mg", "number"},
                                               {"0.5,0.6,185,NaN", "ageing_h", "number"},
                                               {"0.5,,185,5", "Si", "give a value"},
                                               {"0.005,0.006,185,5", "Mg", "not a fraction"},
                                               {"0.5,0.6,900,5", "ageing_C", "Celsius"},
                                               {"0.5,0.6,185,-5", "ageing_h", "give hours"}}) {
    SCOPED_TRACE(row);
    const Result result = by_physics(fmt::format("{}B,{}\nC,0.5,0.6,185,5\n", one_heat, row));
    const auto names_it = AllOf(HasSubstr("line 3, column " + column), HasSubstr(remedy));
    EXPECT_EQ(result.failed_rows, 1);
    EXPECT_THAT(text(result, "notes", 1), names_it);
    EXPECT_THAT(result.notes, Contains(AllOf(HasSubstr("f.csv"), names_it)));
    expect_no_results(result, 1);
    EXPECT_EQ(number(result, "Rp02_pred", 0), alone);
    EXPECT_EQ(number(result, "Rp02_pred", 2), alone);
  }
}

TEST(Predict, RefusesWhenNothingCanBeDone) {
  const auto refusal = [](std::string_view table, Method method = Method::physics) {
    return io::error_of([&] { return predict(heats(table), physics(), {method}); });
  };
  EXPECT_THAT(refusal("heat,Mg\nA,0.5\n"), AllOf(HasSubstr("f.csv"), HasSubstr("Si")));
  EXPECT_THAT(refusal("Mg,Si\n"), HasSubstr("no rows"));
  EXPECT_THAT(refusal("Mg,Si\n0.5,7\n"), HasSubstr("line 2, column Si"));
  EXPECT_THAT(refusal(one_heat, Method::blend), HasSubstr("--model"));
}

TEST(Predict, AHeatOutsideTheValidatedRangeSaysSoInItsOwnRow) {
  const Result result = by_physics(fmt::format("{}B,2.2,0.6,185,5\nC,0.5,0.6,330,1\n", one_heat));
  EXPECT_EQ(result.failed_rows, 0);
  EXPECT_THAT(text(result, "notes", 0), Not(HasSubstr("outside")));
  EXPECT_THAT(text(result, "notes", 1), HasSubstr("outside the validated range: Mg 2.2"));
  EXPECT_THAT(text(result, "notes", 2), HasSubstr("ageing temperature 330 C is above"));
  EXPECT_GT(number(result, "Rp02_pred", 1), 0);
  EXPECT_GT(number(result, "Rp02_pred", 2), 0);
}

TEST(Predict, ASolveThatDoesNotFinishGivesAnEmptyRow) {
  // The first heat is as quenched, which takes no steps.
  const HeatsInput input =
      heats("Mg,Si,natural_ageing_h,ageing_C,ageing_h\n0.5,0.6,0,,0\n0.5,0.6,4,200,100\n");
  const PredictOptions options{Method::physics, {.tolerance = 1e-6, .most_steps = 1}};
  for (const Result& result :
       {predict(input, physics(), options), ageing_curve(input, physics(), {options})}) {
    const std::size_t last = result.rows.rows() - 1;
    EXPECT_EQ(result.failed_rows, 1);
    EXPECT_GT(number(result, "Rp02_pred", last - 1), 0);
    EXPECT_THAT(text(result, "notes", last), HasSubstr("line 3"));
    expect_no_results(result, last);
  }
}

TEST(Predict, ARowDependsOnNeitherThreadsNorOtherRows) {
  const HeatsInput all = plant(true);
  const std::vector<std::size_t> some{200, 7, 131};
  const HeatsInput few = heats(csv(all.heats.table.take(some)));
  for (const std::string_view name : learn::method_names) {
    const PredictOptions options{learn::method_named(name)};
    std::array<Result, 2> results;
    for (const int threads : {1, 2}) {
      with_threads(threads, [&] { results[threads - 1] = predict(all, plant_model(), options); });
    }
    EXPECT_TRUE(csv(results[0].rows) == csv(results[1].rows)) << name;
    const Result apart = predict(few, plant_model(), options);
    EXPECT_EQ(csv(apart.rows), csv(results[0].rows.take(some)));
    for (std::size_t row = 0; row < some.size(); ++row) {
      EXPECT_EQ(number(apart, "Rp02_pred", row), number(results[1], "Rp02_pred", some[row]));
    }
  }
}

TEST(Predict, KeepsTheUsersOwnColumns) {
  const Result result = by_physics("heat,Mg,Si,notes,press\n0417,0.5,0.6,die changed,007\n");
  EXPECT_EQ(text(result, "heat", 0), "0417");
  EXPECT_EQ(text(result, "press", 0), "007");
  EXPECT_EQ(text(result, "notes_input", 0), "die changed");
}

TEST(Curve, EndsAtThePredictionAndItsContributionsSumToThePhysics) {
  for (const std::string_view name : learn::method_names) {
    SCOPED_TRACE(name);
    const PredictOptions options{learn::method_named(name)};
    const Result expected = predict(heats(one_heat), plant_model(), options);
    const Result curve = ageing_curve(heats(one_heat), plant_model(), {options});
    ASSERT_GT(curve.rows.rows(), 20);
    const std::size_t last = curve.rows.rows() - 1;
    EXPECT_NEAR(number(curve, "hold_h", last), 5, 1e-9);
    for (const char* column : {"Rp02_pred", "Rm_pred", "Rp02_physics"}) {
      EXPECT_NEAR(number(curve, column, last), number(expected, column, 0), 0.005) << column;
    }
    for (std::size_t row = 0; row <= last; ++row) {
      double sum = 0;
      for (const auto& [mechanism, part] : wrought::mechanisms) {
        sum += number(curve, fmt::format("{}_MPa", mechanism), row);
      }
      EXPECT_NEAR(sum, number(curve, "Rp02_physics", row), 1e-9);
    }
    EXPECT_TRUE(std::ranges::is_sorted(curve.rows.numbers("time_h")->values));
  }
}

TEST(Curve, TheStressStrainCurveRisesFromRp02ToRm) {
  for (const Method method : {Method::physics, Method::blend}) {
    const Result expected = predict(heats(one_heat), plant_model(), {method});
    const Result curve = stress_strain_curve(heats(one_heat), plant_model(), {{method}, 12});
    ASSERT_EQ(curve.rows.rows(), 13);
    EXPECT_EQ(number(curve, "plastic_strain", 0), 0);
    EXPECT_NEAR(number(curve, "stress_MPa", 0), number(expected, "Rp02_pred", 0), 0.005);
    EXPECT_NEAR(number(curve, "stress_MPa", 12), number(expected, "Rm_pred", 0), 0.005);
    EXPECT_TRUE(std::ranges::is_sorted(curve.rows.numbers("plastic_strain")->values));
    EXPECT_TRUE(std::ranges::is_sorted(curve.rows.numbers("stress_MPa")->values));
  }
}

TEST(Train, TheBlendBeatsThePhysicsOnHeldOutHeatsOfTheSimulatedPlant) {
  const Result result = predict(plant(true), plant_model(), {Method::blend});
  ASSERT_GT(result.rows.rows(), 300);
  for (const std::string strength : {"Rp02", "Rm"}) {
    const auto rmse = [&](const char* suffix) {
      double sum = 0;
      for (std::size_t row = 0; row < result.rows.rows(); ++row) {
        sum +=
            square(number(result, strength + suffix, row) - number(result, strength + "_MPa", row));
      }
      return std::sqrt(sum / result.rows.rows());
    };
    EXPECT_LT(rmse("_pred"), 0.9 * rmse("_physics")) << strength;
  }
}

TEST(Train, TheModelDoesNotDependOnThreads) {
  std::array<std::string, 2> files;
  for (const int threads : {1, 2}) {
    with_threads(threads, [&] {
      files[threads - 1] = train(plant(true), model::built_in_parameters()).model_file;
    });
  }
  EXPECT_TRUE(files[0] == files[1]);
}

TEST(Train, LeavesOutBadAndUnmeasuredRowsAndSaysSo) {
  const Trained made = train(heats("heat,Mg,Si,Rp02_MPa,Rm_MPa\nA,0.5,0.6,220,250\n"
                                   "B,0.5,0.5,250,220\nC,0.4,0.5,,\nD,0.4,0.4,180,\n"),
                             model::built_in_parameters());
  EXPECT_EQ(made.result.failed_rows, 1);
  EXPECT_THAT(made.result.notes, Contains(AllOf(HasSubstr("line 3"), HasSubstr("swapped"))));
  EXPECT_THAT(made.result.notes, Contains(HasSubstr("no measured strength")));
  EXPECT_EQ(model::parse_model(made.model_file, "m").tests.size(), 2);
}

TEST(Train, SaysWhatItAssumed) {
  const Trained made =
      train(heats("Mg,Si,Rp02_MPa\n0.5,0.6,220\n0.4,0.4,180\n"), model::built_in_parameters());
  EXPECT_THAT(made.result.notes, Contains(AllOf(HasSubstr("assumed"), HasSubstr("ageing_C"))));
}

}  // namespace
}  // namespace remelt::jobs
