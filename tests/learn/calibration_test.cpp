#include "remelt/learn/calibration.hpp"

#include <Eigen/Cholesky>
#include <numeric>

#include "learn/support.hpp"
#include "learn/workshop.hpp"
#include "remelt/learn/process_prior.hpp"

namespace remelt::learn {
namespace {

/// Against the noiseless truth, on materials that were not tested.
double error_of(const Calibration& calibration) {
  double sum = 0;
  for (int i = 0; i < 100; ++i) {
    const Point point(0.5 + (0.0913 * i), 0.5 + (i % 10));
    sum += square(calibration.predict(point.query()).value - point.truth());
  }
  return std::sqrt(sum / 100);
}

TEST(Calibration, EqualsTheExactGaussianProcessWithTheSameVariances) {
  const Dataset data = Workshop{.groups = 10, .rows_each = 3, .noise = 0.3}.tests().sorted();
  const ProcessPrior prior = ProcessPrior::learn(Conditions::of(data), {});
  ASSERT_EQ(prior.outliers.maxCoeff(), 0);
  const auto covariance = [&](const Query& a, const Query& b) {
    const double r = std::sqrt(5) * (as_vector(a.coordinates) - as_vector(b.coordinates))
                                        .cwiseProduct(prior.inverse_lengths)
                                        .norm();
    return (100 * prior.process * (1 + r + (r * r / 3)) * std::exp(-r)) +
           as_vector(a.basis).dot(
               prior.basis_deviations.cwiseAbs2().cwiseProduct(as_vector(b.basis)));
  };
  const double noise = 100 * (prior.relative_noise + prior.level_noise);
  const Point point(11, 4);
  Eigen::MatrixXd among(30, 30);
  Eigen::VectorXd towards(30);
  for (int i = 0; i < 30; ++i) {
    towards[i] = covariance(point.query(), data.query(i));
    for (int j = 0; j < 30; ++j) {
      among(i, j) = covariance(data.query(i), data.query(j)) +
                    (data.groups[i] == data.groups[j] ? 100 * prior.group : 0) +
                    (i == j ? noise : 0);
    }
  }
  const Eigen::VectorXd shares = among.llt().solve(towards);
  const Posterior found = Calibration::fit(data).predict(point.query());
  EXPECT_NEAR(found.value,
              point.physics() + shares.dot(as_vector(data.targets) - as_vector(data.physics)),
              0.02);
  EXPECT_NEAR(
      square(found.deviation),
      covariance(point.query(), point.query()) - shares.dot(towards) + (100 * prior.group) + noise,
      0.02);
}

TEST(Calibration, LearnsTheNoiseAndTheGroupVariance) {
  for (const auto& [group, noise] : {std::pair(4.0, 1.0), std::pair(2.5, 3.0)}) {
    const Dataset data = Workshop{.groups = 60, .group_deviation = group, .noise = noise}.tests();
    const ProcessPrior prior = ProcessPrior::learn(Conditions::of(data), {});
    EXPECT_NEAR(10 * std::sqrt(prior.group), group, 0.3 * group);
    EXPECT_NEAR(10 * std::sqrt(prior.relative_noise + prior.level_noise), noise, 0.2 * noise);
  }
}

TEST(Calibration, LearnsFromTenRowsAndMoreFromThousands) {
  EXPECT_LT(error_of(Calibration::fit(Workshop{.groups = 10, .rows_each = 1}.tests())), 2.5);
  EXPECT_LT(error_of(Calibration::fit(Workshop{.groups = 1000}.tests())), 0.25);
}

TEST(Calibration, IsNotLedByAMistypedValueOrAStrayGroup) {
  for (const int groups : {20, 200}) {
    const Dataset clean = Workshop{.groups = groups}.tests();
    Dataset spoiled = clean;
    for (std::size_t i = 10; i < spoiled.size(); i += 41) spoiled.targets[i] += 200;
    for (std::size_t i = 0; i < 4; ++i) spoiled.targets[i] += 40;
    EXPECT_LT(error_of(Calibration::fit(spoiled)), error_of(Calibration::fit(clean)) + 0.5)
        << groups;
  }
}

TEST(Calibration, DependsOnNeitherRowOrderNorDuplicates) {
  const Dataset data = Workshop{}.tests();
  std::vector<std::size_t> rows(3 * data.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = (7 * i) % data.size();
  EXPECT_TRUE(Calibration::fit(data.subset(rows)).to_json() == Calibration::fit(data).to_json());
}

TEST(Calibration, GivesATestedMaterialItsGroupsEffect) {
  const Dataset data = Workshop{.groups = 20, .rows_each = 10, .group_deviation = 5}.tests();
  std::vector<std::size_t> odd;
  for (std::size_t i = 1; i < data.size(); i += 2) odd.push_back(i);
  const Calibration calibration = Calibration::fit(data.subset(odd));
  double sum = 0;
  for (const std::size_t i : odd)
    sum += square(calibration.predict(data.query(i - 1)).value - data.targets[i - 1]);
  EXPECT_LT(std::sqrt(sum / 100), 2.5);
}

TEST(Calibration, IsSmoothAndReturnsToTheCalibratedPhysicsFarAway) {
  const Calibration calibration = Calibration::fit(Workshop{}.tests());
  const auto at = [&](double treatment) {
    return calibration.predict(Point(5.5, treatment).query());
  };
  for (int step = 0; step < 300; ++step) {
    const double t = 0.05 * step;
    EXPECT_NEAR(at(t - 0.05).value + at(t + 0.05).value, 2 * at(t).value, 0.01) << t;
  }
  EXPECT_NEAR(at(100).value / Point(5.5, 100).physics(), 1.2, 0.08);
  EXPECT_GT(at(100).deviation, 3 * at(5).deviation);
}

}  // namespace
}  // namespace remelt::learn
