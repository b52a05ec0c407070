#include "remelt/learn/hybrid.hpp"

#include "learn/support.hpp"
#include "learn/workshop.hpp"
#include "remelt/learn/choice.hpp"
#include "remelt/learn/evaluation.hpp"

namespace remelt::learn {
namespace {

const Trial& trial() {
  static const Trial made = Trial::run(Workshop{.groups = 80, .rows_each = 3}.tests());
  return made;
}

const Hybrid& hybrid() {
  static const Hybrid made = Hybrid::fit(trial());
  return made;
}

TEST(Hybrid, EveryMethodsIntervalCoversNineInTenOfNewGroups) {
  const Dataset fresh = Workshop{.groups = 2000, .rows_each = 1, .seed = 2}.tests();
  for (const Method method : methods) {
    Score score;
    for (std::size_t i = 0; i < fresh.size(); ++i)
      score.add(hybrid().predict(fresh.query(i), method), fresh.targets[i]);
    EXPECT_NEAR(score.coverage(), 0.91, 0.06) << name_of(method);
  }
}

TEST(Hybrid, TheIntervalWidensSmoothlyToThePhysicsOwnForANewMaterialOrTreatment) {
  EXPECT_LT(hybrid().predict(Point(5, 5).query(), Method::calibrated).below, 2);
  for (const Method method : methods) {
    EXPECT_GE(hybrid().predict(Point(17, 5).query(), method).below, 12);
    EXPECT_GE(hybrid().predict(Point(5, 15).query(), method).above, 12);
  }
  const auto at = [](double m) {
    return hybrid().predict(Point(m, 5).query(), Method::calibrated).below;
  };
  for (int step = 0; step < 700; ++step)
    EXPECT_NEAR(at(10.1 + (0.01 * step)), at(10.11 + (0.01 * step)), 0.06);
}

TEST(Hybrid, FiveRowsOrOneGroupNeverGiveANarrowInterval) {
  for (const auto& [groups, rows] :
       {std::pair(5, 1), std::pair(1, 60), std::pair(2, 30), std::pair(1, 1)}) {
    const Dataset data = Workshop{groups, rows, 0, 0.1}.tests();
    const Hybrid small = Hybrid::fit(data);
    for (const Method method : methods) {
      EXPECT_GT(small.predict(data.query(0), method).below, 0.75 * 12) << groups << name_of(method);
    }
  }
}

TEST(Hybrid, WidensForAnAbsentInputOnlyIfTheTestsHadIt) {
  Point point(5, 5);
  const Estimate given = hybrid().predict(point.query(), Method::calibrated);
  point.gaps = {20, 0};
  const Estimate absent = hybrid().predict(point.query(), Method::calibrated);
  EXPECT_NEAR(absent.value - absent.low(), std::hypot(given.value - given.low(), 20), 1e-9);
  EXPECT_EQ(absent.high(), given.high());

  Trial lacking = trial();
  lacking.data.gaps.setConstant(20);
  EXPECT_EQ(Hybrid::fit(lacking).predict(point.query(), Method::calibrated).low(), given.low());
}

TEST(Hybrid, WidensForAnExtrapolationOnlyIfTheTestsDidNotCoverIt) {
  Point point(5, 5);
  point.extrapolation = 8;
  EXPECT_GT(hybrid().predict(point.query(), Method::calibrated).above, 8);
  Trial covering = trial();
  std::ranges::fill(covering.data.extrapolations, 8);
  EXPECT_LT(Hybrid::fit(covering).predict(point.query(), Method::calibrated).above, 2);
}

TEST(Hybrid, IsStoredExactlyAndRefusesAMissingPart) {
  const Point point(3, 12);
  const nlohmann::json stored = hybrid().to_json();
  const Hybrid read = Hybrid::from_json(stored, point.query());
  for (const Method method : methods) {
    EXPECT_EQ(read.predict(point.query(), method).high(),
              hybrid().predict(point.query(), method).high());
  }
  const nlohmann::json members = stored.flatten();
  for (const auto& [path, value] : members.items()) {
    nlohmann::json damaged = stored;
    damaged[nlohmann::json::json_pointer(path)] = nlohmann::json::binary({});
    EXPECT_THROW((void)Hybrid::from_json(damaged, point.query()), InputError) << path;
  }
  EXPECT_THROW((void)Hybrid::from_json(stored, Query{}), InputError);
}

TEST(Evaluation, AFoldsOwnErrorsDoNotWidenItsIntervals) {
  Trial spoiled = trial();
  for (const std::size_t i : spoiled.folds[0]) spoiled.data.targets[i] += 30;
  // Scaled on all rows, the intervals would cover nine in ten. This fifth must be missed.
  EXPECT_LE(evaluate({&spoiled, 1}, 0).by_method[index_of(Method::calibrated)].coverage(), 0.801);
}

TEST(Evaluation, ARowsOwnGroupDoesNotEnterItsPrediction) {
  const Dataset data = Workshop{.groups = 4}.tests();
  Dataset shifted = data;
  for (std::size_t i = 0; i < 4; ++i) shifted.targets[i] += 30;
  const Trial one = Trial::run(data);
  const Trial other = Trial::run(shifted);
  EXPECT_EQ(one.folds.size(), 4);
  for (const Method method : methods) {
    EXPECT_EQ(one.guesses[0][index_of(method)].value, other.guesses[0][index_of(method)].value);
  }
}

TEST(Evaluation, TheAverageIsOfTheLabelOrElseOfTheNearestMaterial) {
  Trial pairs{.data = Workshop{.groups = 4, .rows_each = 1}.tests(), .folds = {{0}, {1}, {2}, {3}}};
  pairs.data.coordinates.col(0) << 0, 0.5, 8, 8.5;
  pairs.data.targets = {10, 12, 30, 32};
  EXPECT_DOUBLE_EQ(score_average(pairs, std::vector<std::string_view>(4)).rmse(), 2);
  EXPECT_DOUBLE_EQ(score_average(pairs, std::vector<std::string_view>{"a", "b", "a", "b"}).rmse(),
                   20);
}

TEST(Choice, TakesTheCalibratedMethodWhereItClearlyWins) {
  EXPECT_EQ(choose_default({&trial(), 1}).method, Method::calibrated);
}

TEST(Choice, KeepsThePhysicsWhereGroupsOnlyScatterAboutIt) {
  Dataset data = Workshop{.groups = 12, .group_deviation = 12}.tests();
  for (std::size_t i = 0; i < data.size(); ++i) {
    const Point point(data.query(i).coordinates[0], data.query(i).coordinates[1]);
    data.targets[i] += point.physics() - point.truth();
  }
  const Trial scattered = Trial::run(data);
  EXPECT_EQ(choose_default({&scattered, 1}).method, Method::physics);
}

}  // namespace
}  // namespace remelt::learn
