#include "remelt/learn/grid_search.hpp"

#include <gtest/gtest.h>

#include "remelt/learn/booster.hpp"
#include "support.hpp"

namespace remelt::learn {
namespace {

/// The first feature holds 9 parts in 10 of the variance, the second 1 and the third none.
std::vector<double> plane(const Matrix& features) {
  const Eigen::VectorXd values = 3 * features.col(0) + features.col(1);
  return {values.begin(), values.end()};
}

TEST(GridSearch, ScoresEachPointAsFitsOfItsOwnWould) {
  const Matrix features = random_matrix(100, 3, 1);
  const std::vector<double> targets = plane(features);
  const auto points = grid_search(features, targets, {{5, 30}, {2, 3}, {0.1, 0.3}, {2, 10}});
  ASSERT_EQ(points.size(), 16);
  EXPECT_TRUE(std::ranges::is_sorted(points, {}, &GridPoint::mae));
  EXPECT_EQ(points.front().settings.n_estimators, 30);
  for (const GridPoint& point : points) {
    double sum = 0;
    for (int fold = 0; fold < 5; ++fold) {
      std::vector<int> others;
      for (int i = 0; i < 100; ++i) {
        if (i / 20 != fold) others.push_back(i);
      }
      const Matrix training = take_rows(features, others);
      const auto trees = BoostedTrees::fit(training, plane(training), point.settings);
      for (int i = 20 * fold; i < 20 * (fold + 1); ++i) {
        sum += std::abs(trees.predict(row(features, i)) - targets[i]);
      }
    }
    EXPECT_NEAR(point.mae, sum / 100, 1e-5);
  }
}

TEST(GridSearch, RefusesFewerRowsThanFolds) {
  const Matrix features = random_matrix(4, 3, 1);
  EXPECT_THROW((void)grid_search(features, plane(features)), InputError);
}

TEST(Booster, ImportancesAreSharesOfTheVariance) {
  const Matrix features = random_matrix(2000, 3, 2);
  const auto shares =
      Booster(features, plane(features), {.n_estimators = 60, .colsample_bytree = 1}).importances();
  ASSERT_EQ(shares.size(), 3);
  EXPECT_NEAR(shares[0], 0.9, 0.02);
  EXPECT_NEAR(shares[1], 0.1, 0.02);
  EXPECT_NEAR(shares[2], 0, 0.002);
}

}  // namespace
}  // namespace remelt::learn
