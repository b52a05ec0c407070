#include "remelt/learn/density_weight.hpp"

#include <algorithm>
#include <array>

#include "learn/support.hpp"
#include "remelt/core/control.hpp"
#include "remelt/learn/neighbours.hpp"

namespace remelt::learn {
namespace {

enum Column { mg, si, celsius, log_scheil, fe, mn, cu, cr };
using Point = std::array<double, 8>;
constexpr Point floors{0.1, 0.1, 10, 1, 0.1, 0.1, 0.1, 0.05};

/// Simulated tests. Four in five are aged at 185 C; `scatter` [wt%] separates heats of one alloy.
Matrix plant(int rows, int alloys, int cycles, double scatter = 0) {
  const Matrix alloy = random_matrix(alloys, 6, 1);
  const Matrix cycle = random_matrix(cycles, 2, 2);
  const Matrix draw = random_matrix(rows, 4, 3);
  Matrix points(rows, 8);
  for (int i = 0; i < rows; ++i) {
    const auto a = row(alloy, i % alloys);
    const int c = static_cast<int>(draw(i, 0) * cycles);
    points.row(i) << 0.3 + 0.7 * a[0] + scatter * draw(i, 1),
        0.3 + 0.7 * a[1] + scatter * draw(i, 2), c % 5 == 4 ? 165 + 45 * cycle(c, 0) : 185,
        4 * cycle(c, 1) - 2, 0.3 - 0.2 * a[2] - scatter * draw(i, 3), 0.5 * a[3] * a[3],
        a[4] < 0.7 ? 0 : 0.1, 0;
  }
  return points;
}

Point point_of(const Matrix& points, int index) {
  Point point{};
  std::ranges::copy(row(points, index), point.begin());
  return point;
}

Matrix joined(const Matrix& top, const Matrix& bottom) {
  Matrix both(top.rows() + bottom.rows(), top.cols());
  both << top, bottom;
  return both;
}

TEST(DensityEquations, MatchHandValues) {
  const Anchors anchors{.close = 0.5, .far = 8};
  EXPECT_EQ(closeness(0, anchors, 1), 1);
  EXPECT_DOUBLE_EQ(closeness(1, anchors, 1), 0.75);
  EXPECT_DOUBLE_EQ(closeness(2, anchors, 3), 0.125);
  EXPECT_EQ(closeness(9, anchors, 1), 0);
  EXPECT_EQ(size_factor(200, 200, 2000), 0);
  EXPECT_NEAR(size_factor(400, 200, 2000), 0.30103, 1e-6);
  EXPECT_EQ(size_factor(2319, 200, 2000), 1);
}

TEST(Neighbours, MatchBruteForce) {
  const Matrix queries = random_matrix(50, 8, 2);
  for (const int rows : {3, 500}) {
    const Matrix points = random_matrix(rows, 8, 1);
    const Neighbours neighbours(points);
    for (const double reach : {0.6, 100.0}) {
      for (int q = 0; q < queries.rows(); ++q) {
        std::vector<double> distances(8, reach);
        for (int i = 0; i < rows; ++i) distances.push_back((points.row(i) - queries.row(q)).norm());
        std::ranges::sort(distances);
        double mean = 0;
        for (int i = 0; i < 8; ++i) mean += distances[i] / 8;
        EXPECT_NEAR(neighbours.mean_distance(row(queries, q), 8, reach), mean, 1e-12);
      }
    }
  }
}

TEST(DensityWeight, TrustsTestedConditionsAndNotHighIronOrRichAlloys) {
  for (const Matrix& points : {plant(2319, 46, 124), plant(300, 1, 1, 0.04), plant(600, 3, 20),
                               plant(600, 3, 1, 0.04), plant(100'000, 20, 30, 0.04)}) {
    SCOPED_TRACE(points.rows());
    const auto model = DensityWeight::fit(points, floors);
    int trusted = 0;
    for (int i = 0; i < 300; ++i) {
      Point point = point_of(points, i);
      trusted += model.closeness(point) > 0.7 ? 1 : 0;
      point[fe] = 0.9;
      ASSERT_LT(model.closeness(point), 0.3);
      point = point_of(points, i);
      point[mg] = point[si] = 2;
      ASSERT_EQ(model.closeness(point), 0);
    }
    EXPECT_GE(trusted, 285);
  }
}

TEST(DensityWeight, DoesNotTrustTheGapBetweenTwoAlloys) {
  Matrix points = plant(600, 1, 20, 0.02);
  points.topLeftCorner(300, 2).array() += 0.6;
  Point between = point_of(points, 0);
  between[mg] -= 0.3;
  between[si] -= 0.3;
  EXPECT_LT(DensityWeight::fit(points, floors).closeness(between), 0.3);
}

TEST(DensityWeight, AsPrintedReportsASharedTemperature) {
  const Matrix points = plant(500, 46, 124).leftCols(4);
  EXPECT_THROW((void)DensityWeight::fit(points, {}, {.as_printed = true}), InputError);
  EXPECT_GT(DensityWeight::fit(points, std::span(floors).first(4)).closeness(row(points, 0)), 0.7);
}

TEST(DensityWeight, AsPrintedMatchesAHandCalculation) {
  // The IQR is 2 and the box runs from -1 to 5. The distance to the nearest point is uniform up to
  // 0.5 on 4 of its 6 units and up to 1 on the others, so its median is 0.3, or 0.15 IQR.
  Matrix points(5, 1);
  points << 0, 1, 2, 3, 4;
  const auto model = DensityWeight::fit(points, {}, {.neighbours = 1, .as_printed = true});
  EXPECT_DOUBLE_EQ(model.distance(std::array{7.0}), 1.5);
  EXPECT_NEAR(model.anchors().far, 0.15, 0.005);
  EXPECT_LT(model.anchors().close, 1e-3);
}

TEST(DensityWeight, IgnoresOneVeryLongAnneal) {
  const Matrix points = plant(1000, 20, 124);
  Matrix anneal = points.topRows(1);
  anneal(0, celsius) = 350;
  anneal(0, log_scheil) = 12;
  const auto plain = DensityWeight::fit(points, floors);
  const auto stretched = DensityWeight::fit(joined(points, anneal), floors);
  Point point = point_of(points, 1);
  for (int step = 0; step <= 40; ++step) {
    point[mg] = point[si] = step / 20.0;
    EXPECT_NEAR(stretched.closeness(point), plain.closeness(point), 0.02);
  }
  EXPECT_EQ(stretched.closeness(point), 0);
}

TEST(DensityWeight, CountsReplicatesOnce) {
  const Matrix points = plant(1000, 20, 124);
  Matrix heat = points.topRows(1);
  heat(0, cu) = 0.9;
  Matrix replicates = heat.replicate(8, 1);
  for (int i = 0; i < 8; ++i) replicates(i, celsius) += 0.01 * i;  // as from a logger
  const auto once = DensityWeight::fit(joined(points, heat), floors);
  const auto eightfold = DensityWeight::fit(joined(points, replicates), floors);
  EXPECT_EQ(eightfold.distance(row(heat, 0)), once.distance(row(heat, 0)));
  EXPECT_LT(eightfold.closeness(row(heat, 0)), 0.3);
  EXPECT_EQ(DensityWeight::fit(replicates, floors).closeness(row(heat, 0)), 0);
}

TEST(DensityWeight, DependsOnNeitherSeedNorRowOrderNorThreads) {
  const Matrix points = plant(500, 1, 20, 0.04);
  const auto model = DensityWeight::fit(points, floors);
  with_threads(1, [&] {
    const auto other = DensityWeight::fit(points.colwise().reverse(), floors, {.seed = 7});
    EXPECT_TRUE(other.to_json() == model.to_json());
  });
  const Matrix spread = random_matrix(500, 4, 1);
  EXPECT_NE(DensityWeight::fit(spread, {}, {.as_printed = true, .seed = 1}).anchors().close,
            DensityWeight::fit(spread, {}, {.as_printed = true, .seed = 2}).anchors().close);
}

TEST(DensityWeight, FallsContinuouslyFromTheSizeFactorToZero) {
  const Matrix points = plant(400, 3, 20);
  const auto model = DensityWeight::fit(points, floors);
  Point point = point_of(points, 0);
  double last = size_factor(400, 200, 2000);
  for (int step = 0; step < 1000; ++step) {
    const double weight = model.weight(point);
    ASSERT_NEAR(weight, last, 0.005);
    last = weight;
    point[fe] += 0.001;
  }
  EXPECT_EQ(last, 0);
}

TEST(DensityWeight, RefusesBadInput) {
  Matrix points = plant(20, 3, 20);
  EXPECT_THROW((void)DensityWeight::fit(Matrix(0, 8), floors), InputError);
  EXPECT_THROW((void)DensityWeight::fit(points, Point{}), InputError);
  EXPECT_THROW((void)DensityWeight::fit(points, floors, {.neighbours = 65}), InputError);
  points(3, 3) = std::log(0.0);
  EXPECT_THROW((void)DensityWeight::fit(points, floors), InputError);
}

TEST(DensityWeight, IsStoredExactlyAndRefusesDamage) {
  const auto model = DensityWeight::fit(plant(400, 10, 20), floors, {.sharpness = 2});
  const auto loaded = through_cbor(model);
  const Matrix queries = plant(100, 46, 124);
  for (int i = 0; i < 100; ++i)
    EXPECT_EQ(loaded.weight(row(queries, i)), model.weight(row(queries, i)));
  expect_damage_refused<DensityWeight>(model.to_json());
}

}  // namespace
}  // namespace remelt::learn
