#include "remelt/learn/boosted_trees.hpp"

#include <xgboost/c_api.h>

#include <numeric>
#include <string>

#include "learn/support.hpp"

namespace remelt::learn {
namespace {

std::vector<double> response(const Matrix& x) {
  std::vector<double> y(x.rows());
  for (int i = 0; i < x.rows(); ++i)
    y[i] = 200 + 80 * x(i, 0) * x(i, 1) + 30 * std::sin(5 * x(i, 2));
  return y;
}

DMatrixHandle plain_matrix(const Matrix& x) {
  const std::vector<float> values(x.data(), x.data() + x.size());
  DMatrixHandle handle = nullptr;
  EXPECT_EQ(XGDMatrixCreateFromMat(values.data(), x.rows(), x.cols(), NAN, &handle), 0);
  return handle;
}

/// XGBoost's own predictions with Table 1's settings, trained through its plain matrix.
std::vector<double> xgboost_predictions(const Matrix& x, const std::vector<double>& y,
                                        const Matrix& queries, int depth) {
  const double mean = std::accumulate(y.begin(), y.end(), 0.0) / static_cast<double>(y.size());
  std::vector<float> labels(y.size());
  for (std::size_t i = 0; i < y.size(); ++i) labels[i] = static_cast<float>(y[i] - mean);
  DMatrixHandle training = plain_matrix(x);
  DMatrixHandle asked = plain_matrix(queries);
  EXPECT_EQ(XGDMatrixSetFloatInfo(training, "label", labels.data(), labels.size()), 0);
  BoosterHandle booster = nullptr;
  EXPECT_EQ(XGBoosterCreate(&training, 1, &booster), 0);
  const std::vector<std::pair<const char*, std::string>> parameters{
      {"nthread", "1"},     {"base_score", "0"},
      {"subsample", "0.8"}, {"colsample_bytree", "0.5"},
      {"alpha", "0.1"},     {"lambda", "0.9"},
      {"gamma", "0.01"},    {"eta", "0.08"},
      {"seed", "0"},        {"max_depth", std::to_string(depth)}};
  for (const auto& [name, value] : parameters) XGBoosterSetParam(booster, name, value.c_str());
  for (int round = 0; round < 500; ++round) XGBoosterUpdateOneIter(booster, round, training);
  bst_ulong count = 0;
  const float* values = nullptr;
  EXPECT_EQ(XGBoosterPredict(booster, asked, 0, 0, 0, &count, &values), 0);
  std::vector<double> predictions(values, values + count);
  for (double& prediction : predictions) prediction += mean;
  XGBoosterFree(booster);
  XGDMatrixFree(asked);
  XGDMatrixFree(training);
  return predictions;
}

TEST(BoostedTrees, EqualsXgboost) {
  const Matrix x = random_matrix(200, 6, 1);
  Matrix queries = random_matrix(500, 6, 2);
  queries.topRows(200) = x;  // These lie exactly on the thresholds.
  for (const int depth : {4, 6}) {
    const auto model = BoostedTrees::fit(x, response(x), {.max_depth = depth});
    const auto expected = xgboost_predictions(x, response(x), queries, depth);
    ASSERT_EQ(expected.size(), 500U);
    // XGBoost sums in single precision.
    for (int i = 0; i < 500; ++i) ASSERT_NEAR(model.predict(row(queries, i)), expected[i], 5e-4);
  }
}

TEST(BoostedTrees, PredictsHeldOutRows) {
  const Matrix x = random_matrix(1000, 6, 1);
  const Matrix held_out = random_matrix(300, 6, 2);
  const auto model = BoostedTrees::fit(x, response(x));
  const auto truth = response(held_out);  // Its standard deviation is 28.
  double squares = 0;
  for (int i = 0; i < 300; ++i) squares += std::pow(model.predict(row(held_out, i)) - truth[i], 2);
  EXPECT_LT(std::sqrt(squares / 300), 4);
}

TEST(BoostedTrees, FitsTinyDuplicatedAndConstantData) {
  const Matrix one = Matrix::Ones(1, 1);
  EXPECT_EQ(BoostedTrees::fit(one, std::vector{250.0}).predict(row(one, 0)), 250);

  Matrix five(5, 2);
  five << 1, 7, 1, 7, 2, 7, 2, 7, 3, 7;
  const std::vector<double> y{100, 100, 200, 200, 300};
  const auto model = BoostedTrees::fit(five, y);
  EXPECT_EQ(model.feature_count(), 2U);
  for (int i = 0; i < 5; ++i) EXPECT_NEAR(model.predict(row(five, i)), y[i], 2);
}

TEST(BoostedTrees, DependsOnTheSeedAndNotOnThreads) {
  const Matrix x = random_matrix(100, 4, 1);
  const auto stored = [&](int seed) {
    return BoostedTrees::fit(x, response(x), {.n_estimators = 50, .seed = seed}).to_json();
  };
  std::vector<nlohmann::json> models(6);
  parallel_for(models.size(), [&](std::size_t i) { models[i] = stored(0); });
  for (const auto& model : models) EXPECT_TRUE(model == stored(0));
  EXPECT_FALSE(stored(1) == stored(0));
}

TEST(BoostedTrees, RefusesBadInputAndStopsOnRequest) {
  const Matrix x = random_matrix(2, 3, 1);
  EXPECT_THROW((void)BoostedTrees::fit(Matrix(0, 3), {}), InputError);
  EXPECT_THROW((void)BoostedTrees::fit(x, std::vector{1.0}), InputError);
  EXPECT_THROW((void)BoostedTrees::fit(x, std::vector{1.0, std::nan("")}), InputError);
  EXPECT_THROW((void)BoostedTrees::fit(x, response(x), {.max_depth = 40}), InputError);
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW((void)BoostedTrees::fit(x, response(x), {}, {.stop = source.get_token()}),
               Cancelled);
}

TEST(BoostedTrees, IsStoredExactlyAndRefusesDamage) {
  const Matrix x = random_matrix(100, 4, 1);
  const auto model = BoostedTrees::fit(x, response(x), {.n_estimators = 20});
  const auto loaded = through_cbor(model);
  for (int i = 0; i < 100; ++i) EXPECT_EQ(loaded.predict(row(x, i)), model.predict(row(x, i)));
  expect_damage_refused<BoostedTrees>(model.to_json());
  auto narrowed = model.to_json();
  narrowed["feature_count"] = 1;
  EXPECT_THROW((void)BoostedTrees::from_json(narrowed), InputError);
}

}  // namespace
}  // namespace remelt::learn
