#include "jobs/support.hpp"
#include "remelt/jobs/evaluate.hpp"
#include "remelt/jobs/predict.hpp"

namespace remelt::jobs {
namespace {

using learn::Method;
using testing::Contains;
using testing::HasSubstr;

constexpr std::string_view varied_heats =
    "Mg,Si,Cu,quench_K_s,prestrain,ageing_C,ageing_h\n0.5,0.6,0,,0,185,5\n0.05,0.05,0,0.01,0,185,"
    "0\n"
    "2.5,2.5,2,50,0.3,250,1000\n0.7,1,0,1,0,400,1\n0.4,0.4,0,,0,150,0.1\n";

double width(const Result& result, std::size_t row) {
  return number(result, "Rp02_high", row) - number(result, "Rp02_low", row);
}

double coverage(const Result& result) {
  double covered = 0;
  for (std::size_t row = 0; row < result.rows.rows(); ++row) {
    const double measured = number(result, "Rp02_MPa", row);
    covered +=
        number(result, "Rp02_low", row) <= measured && measured <= number(result, "Rp02_high", row);
  }
  return covered / result.rows.rows();
}

void expect_ordered(const Result& result) {
  for (std::size_t row = 0; row < result.rows.rows(); ++row) {
    const auto at = [&](const std::string& column) { return number(result, column, row); };
    for (const std::string strength : {"Rp02", "Rm"}) {
      EXPECT_LE(0, at(strength + "_low"));
      EXPECT_LE(at(strength + "_low"), at(strength + "_pred"));
      EXPECT_LT(at(strength + "_pred"), at(strength + "_high"));
    }
    for (const std::string part : {"_low", "_pred", "_high"}) {
      EXPECT_LE(at("Rp02" + part), at("Rm" + part) + 1e-9);
    }
  }
}

TEST(Intervals, AreOrderedWithAndWithoutAModel) {
  expect_ordered(predict(heats(varied_heats), physics()));
  for (const Method method : learn::methods) {
    expect_ordered(predict(heats(varied_heats), plant_model(), {method}));
  }
}

TEST(Intervals, WidenForASlowQuenchOrAStrainThatNoTestHad) {
  const Result result = predict(
      heats("Mg,Si,Fe,Mn,Cu,Cr,natural_ageing_h,ramp_h,ageing_C,ageing_h,quench_K_s,prestrain\n"
            "0.55,0.7,0.25,0.06,0,0,4,1,185,5,,0\n0.55,0.7,0.25,0.06,0,0,4,1,185,5,2,0\n"
            "0.55,0.7,0.25,0.06,0,0,4,1,185,5,,0.02\n"),
      plant_model());
  EXPECT_LT(width(result, 0), 30);
  EXPECT_GT(width(result, 1), 2 * width(result, 0));
  EXPECT_GT(width(result, 2), 2 * width(result, 0));
}

TEST(Intervals, OfThePhysicsAreNeverNarrowerThanItsHeldOutError) {
  const Result result = predict(
      heats("Mg,Si,Fe,Mn,Cu,Cr,solution_C,quench_K_s,natural_ageing_h,ramp_h,ageing_C,ageing_h\n"
            "0.4,0.28,0.2,0,0,0,540,100,4,0.5,180,1\n0.5,0.25,0.5,0.9,0,0,540,100,4,0.5,185,5\n"),
      physics());
  EXPECT_GT(width(result, 0), 90);
  EXPECT_EQ(text(result, "notes", 0), "");
  EXPECT_THAT(text(result, "notes", 1), HasSubstr("Si less a third of Fe + Mn + Cr"));
}

// The plant's tests are all aged, and say nothing of the solution treatment or the quench.
TEST(Train, KeepsThePhysicsOfWhatNoTestVaried) {
  const Result result = predict(heats("Mg,Si,Mn,solution_C,quench_K_s,ageing_h\n"
                                      "0.65,1,0.5,,,5\n0.65,1,0.5,450,,5\n0.65,1,0.5,,1,5\n"
                                      "0.65,1,0.5,20,,5\n"),
                                plant_model());
  const auto loss = [&](const char* column, std::size_t row) {
    return number(result, column, 0) - number(result, column, row);
  };
  for (std::size_t row = 1; row < result.rows.rows(); ++row) {
    EXPECT_GT(loss("Rp02_pred", row), 0.7 * loss("Rp02_physics", row)) << row;
  }
}

TEST(Intervals, OfThePhysicsWithAModelFollowItsErrorOnAnUnseenFamily) {
  const io::Records all = io::parsed(embedded_file("examples/simulated_plant.csv"));
  std::array<std::vector<std::size_t>, 2> families;
  for (std::size_t row = 0; row < all.table.rows(); row += 8) {
    const bool lean =
        all.table.numbers("Mg")->values[row] < 0.6 && all.table.numbers("Si")->values[row] < 0.6;
    families[lean ? 1 : 0].push_back(row);
  }
  const Result result =
      predict(heats(csv(all.table.take(families[1]))),
              trained(heats(csv(all.table.take(families[0])))), {Method::physics});
  EXPECT_GT(coverage(result), 0.85);
}

TEST(Evaluate, WarnsThatOwnParametersMayHaveSeenTheTests) {
  const HeatsInput tests = heats("Mg,Si,Rp02_MPa\n.5,.5,200\n");
  wrought::Parameters parameters = model::built_in_parameters();
  const auto warning = Contains(HasSubstr("parameters are your own"));
  EXPECT_THAT(evaluate(tests, parameters).result.notes, testing::Not(warning));
  parameters.yield.intrinsic += 1;
  EXPECT_THAT(evaluate(tests, parameters).result.notes, warning);
}

TEST(Train, TheDefaultHalvesThePhysicsErrorOnHeldOutHeatsOfTheSimulatedPlant) {
  EXPECT_EQ(plant_model().default_method, Method::calibrated);
  const Result result = predict(plant(true), plant_model());
  double learned = 0;
  double unlearned = 0;
  for (std::size_t row = 0; row < result.rows.rows(); ++row) {
    const double measured = number(result, "Rp02_MPa", row);
    learned += square(number(result, "Rp02_pred", row) - measured);
    unlearned += square(number(result, "Rp02_physics", row) - measured);
  }
  EXPECT_LT(learned, unlearned / 4);
  EXPECT_GT(coverage(result), 0.85);
}

TEST(Train, WorksOnFewRowsDuplicatesConstantColumnsOneHeatAndOneStrength) {
  for (const char* tests :
       {"heat,Mg,Si,Rp02_MPa,Rm_MPa\nA,.4,.4,170,200\nB,.5,.5,210,235\nC,.6,.7,250,275\nD,.7,1,300,"
        "320\nE,.5,.6,220,250\n",
        "heat,Mg,Si,Rp02_MPa,Rm_MPa\nA,.5,.5,200,230\nA,.5,.5,200,230\nB,.5,.5,200,230\nB,.5,.5,"
        "200,230\n",
        "heat,Mg,Si,ageing_h,Rp02_MPa\nA,.5,.5,1,150\nA,.5,.5,3,190\nA,.5,.5,8,200\n",
        "heat,Mg,Si,Rm_MPa\nA,.4,.4,150\nB,.5,.5,170\n",
        "heat,Mg,Si,Rp02_MPa,Rm_MPa\nA,.4,.4,170,200\nB,.5,.5,210,\n"}) {
    SCOPED_TRACE(tests);
    const model::StrengthModel model = trained(heats(tests));
    for (const Method method : learn::methods)
      expect_ordered(predict(heats(varied_heats), model, {method}));
  }
}

TEST(Train, KeepsThePhysicsForOneHeatAndSaysWhy) {
  const Trained made =
      train(heats("heat,Mg,Si,Rp02_MPa\nA,.5,.5,150\nA,.5,.5,152\n"), model::built_in_parameters());
  EXPECT_EQ(model::parse_model(made.model_file, "m").default_method, Method::physics);
  EXPECT_THAT(made.result.notes, Contains(HasSubstr("all of one group")));
}

TEST(Evaluate, GivesTrainsTableInAnyRowOrderAndUsesTheAlloyColumn) {
  const std::array rows{"A,x,.4,.4,170\n", "B,y,.41,.4,210\n", "C,x,.7,1,180\n", "D,y,.71,1,220\n"};
  const std::string header = "heat,Alloy,Mg,Si,Rp02_MPa\n";
  const Result scored =
      evaluate(heats(header + rows[0] + rows[1] + rows[2] + rows[3]), model::built_in_parameters())
          .result;
  const Trained made =
      train(heats(header + rows[2] + rows[0] + rows[3] + rows[1]), model::built_in_parameters());
  EXPECT_EQ(csv(scored.rows), csv(made.result.rows));
  EXPECT_THAT(io::texts({.table = scored.rows}, "method"),
              testing::ElementsAre("physics", "xgboost", "blend", "calibrated", "default",
                                   "alloy_average"));
  EXPECT_DOUBLE_EQ(number(scored, "rmse_MPa", 5), 10);
}

TEST(Evaluate, TheDefaultIsNoWorseThanThePhysicsOnPublishedStudies) {
  const Result scored = evaluate(heats(embedded_file("data/measurements/tensile_open.csv")),
                                 model::built_in_parameters(), {"study"})
                            .result;
  ASSERT_EQ(text(scored, "method", 4), "default");
  EXPECT_LE(number(scored, "rmse_MPa", 4), number(scored, "rmse_MPa", 0));
  EXPECT_GE(number(scored, "coverage", 4), 0.85);
}

}  // namespace
}  // namespace remelt::jobs
