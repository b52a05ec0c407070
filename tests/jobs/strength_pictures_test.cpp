#include <fmt/format.h>

#include <algorithm>

#include "remelt/jobs/fit_pictures.hpp"
#include "remelt/jobs/heat_pictures.hpp"
#include "remelt/jobs/train_sdas.hpp"
#include "support.hpp"

namespace remelt::jobs {
namespace {

using testing::ElementsAre;

Result picture(const std::vector<Section>& pictures, std::string_view key) {
  const auto found = std::ranges::find(pictures, key, &Section::key);
  if (found == pictures.end()) throw std::out_of_range(std::string(key));
  return {.rows = found->table};
}

std::vector<std::string> names(const Table& table) { return io::texts({.table = table}, "name"); }

TEST(HeatPictures, FindTheWeakestAtTheEndOfALongFile) {
  std::string table = "heat,Mg,Si\nbad,9,0.4\n";
  for (int i = 0; i < 100; ++i) table += fmt::format("h{},{},0.6\n", i, 0.6 - (0.003 * i));
  const HeatsInput input = heats(table);
  const Result all = predict(input, physics());
  const Result weakest{.rows = weakest_picture(all, input).table};
  ASSERT_EQ(weakest.rows.rows(), 24);
  EXPECT_EQ(text(weakest, "name", 0), "h99");
  EXPECT_EQ(number(weakest, "Rp02_low", 0), number(all, "Rp02_low", 100));
}

TEST(HeatPictures, PutAStrongHeatThatFailsFirstAndTellEqualNamesApart) {
  const HeatsInput input =
      heats("heat,Mg,Si,ageing_h\nA,0.45,0.42,5\nA,0.45,0.42,1\n,0.65,1.0,5\n");
  const Result all = predict(input, physics(), {.spec = {.request = {.name = "6060-T5"}}});
  EXPECT_THAT(names(weakest_picture(all, input).table),
              ElementsAre("in line 4", "A (line 3)", "A (line 2)"));
}

TEST(HeatPictures, CarryTheCurveThroughThePredictionToThatOfATenfoldHold) {
  const HeatsInput input = heats("heat,Mg,Si,ageing_h\nA,0.5,0.5,3\n");
  const Result own = predict(input, physics());
  const Result curve = picture(prediction_pictures(own, input, physics(), {}), "ageing");
  const auto end = std::ranges::count(curve.rows.numbers("beyond")->values, 0) - 1;
  EXPECT_NEAR(number(curve, "hold_h", end), 3, 1e-9);
  EXPECT_NEAR(number(curve, "Rp02_pred", end), number(own, "Rp02_pred", 0), 0.5);
  const Result longer = predict(heats("Mg,Si,ageing_h\n0.5,0.5,30\n"), physics());
  EXPECT_NEAR(number(curve, "Rp02_pred", curve.rows.rows() - 1), number(longer, "Rp02_pred", 0),
              0.5);
  EXPECT_TRUE(std::ranges::is_sorted(curve.rows.numbers("time_h")->values));
}

TEST(HeatPictures, MapTheWeightThatPredictGives) {
  const auto heat = [](double mg, double si) {
    return heats(
        fmt::format("Mg,Si,Fe,Mn,Cu,Cr,ageing_C,ageing_h\n{},{},0.2,0.04,0,0,185,5\n", mg, si));
  };
  const HeatsInput input = heat(0.5, 0.45);
  const Result map = picture(
      prediction_pictures(predict(input, plant_model()), input, plant_model(), {}), "weight_map");
  int between = 0;
  for (std::size_t row = 300; row < 1200; row += 37) {
    if (number(map, "Mg", row) < 0.1) continue;
    const Result there =
        predict(heat(number(map, "Mg", row), number(map, "Si", row)), plant_model());
    const double weight = number(there, "weight", 0);
    EXPECT_NEAR(number(map, "weight", row), weight, 1e-6);
    between += static_cast<int>(weight > 0.1 && weight < 0.9);
  }
  EXPECT_GT(between, 2);
}

/// Of the first rows of a parity table.
double rmse(const Result& parity, std::string_view method, std::size_t rows) {
  double squares = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    squares += square(number(parity, method, row) - number(parity, "measured", row));
  }
  return std::sqrt(squares / static_cast<double>(rows));
}

void expect_agreement(const Result& scores, const std::vector<Section>& pictures,
                      std::string_view column) {
  const Result learning = picture(pictures, "learning");
  const std::size_t last = learning.rows.rows() - 1;
  ASSERT_GT(last, 0);
  EXPECT_LT(number(learning, "tests", 0), number(learning, "tests", last) / 2);
  EXPECT_GT(number(learning, "xgboost", 0), number(learning, "xgboost", last));
  EXPECT_EQ(number(learning, "physics", 0), number(learning, "physics", last));
  for (std::size_t row = 0; row < learn::methods.size(); ++row) {
    const std::string method = text(scores, "method", row);
    const auto count = static_cast<std::size_t>(number(scores, "n", row));
    EXPECT_NEAR(rmse(picture(pictures, "parity"), method, count), number(scores, column, row),
                1e-6);
    EXPECT_NEAR(number(learning, method, last), number(scores, column, row), 1e-6);
  }
}

TEST(TrialPictures, AgreeWithTheScoresOfTensileTests) {
  std::vector<Section> pictures;
  const Evaluated done =
      evaluate(plant(true), model::built_in_parameters(), {.pictures = &pictures});
  expect_agreement(done.result, pictures, "rmse_MPa");
}

TEST(TrialPictures, AgreeWithTheScoresOfSections) {
  std::vector<Section> pictures;
  const Result scores = evaluate_sdas(io::parsed(embedded_file("examples/simulated_sections.csv")),
                                      cast::SdasLaw::growth_restriction, {.pictures = &pictures});
  expect_agreement(scores, pictures, "rmse_um");
}

TEST(FitPictures, MeasureAParameterInItsPriorsDeviations) {
  const model::Prior prior = model::prior_of("chemistry", "silicon_loss");
  const std::string file =
      fmt::format("[chemistry]\nsilicon_loss = {}\n", prior.median * std::exp(-2 * prior.spread));
  const Result table{.rows = parameter_picture(model::parse_parameters(file, "p.toml")).table};
  ASSERT_EQ(text(table, "parameter", 0), "chemistry.silicon_loss");
  EXPECT_NEAR(number(table, "from_prior", 0), -2, 1e-9);
  EXPECT_NE(number(table, "built_in_value", 0), number(table, "value", 0));
}

}  // namespace
}  // namespace remelt::jobs
