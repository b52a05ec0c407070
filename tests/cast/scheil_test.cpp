#include "remelt/cast/scheil.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <random>
#include <sstream>

#include "remelt/core/error.hpp"
#include "remelt/core/piecewise_linear.hpp"
#include "remelt/core/units.hpp"

namespace remelt::cast {
namespace {

using testing::HasSubstr;

struct Curve {
  Composition melt;
  std::vector<FreezingPoint> points;
};

std::map<std::string, Curve> curves(const std::string& name) {
  std::ifstream file(std::string(REMELT_SOURCE_DIR) + "/tests/data/" + name);
  std::string line;
  std::getline(file, line);
  const bool has_zinc = line.find("Zn") != std::string::npos;
  std::map<std::string, Curve> all;
  while (std::getline(file, line)) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream cells(line);
    std::string alloy;
    cells >> alloy;
    auto& [melt, points] = all[alloy];
    cells >> melt.si >> melt.mg >> melt.fe >> melt.cu;
    if (has_zinc) cells >> melt.mn >> melt.zn;
    FreezingPoint& point = points.emplace_back();
    cells >> point.temperature >> point.solid_fraction;
    point.temperature = to_kelvin(point.temperature);
  }
  return all;
}

PiecewiseLinear solid_against_temperature(const FreezingPath& path) {
  PiecewiseLinear solid;
  for (const auto [t, fraction] : path.points)
    solid.points.insert(solid.points.begin(), {t, fraction});
  return solid;
}

/// Aluminium's branch of a curve, drawn back to no solid. Fe and Mn phases give up to 2 % before.
double liquidus_of(const Curve& curve) {
  const auto& points = curve.points;
  auto start = std::ranges::adjacent_find(points, [](const auto& a, const auto& b) {
    return b.solid_fraction - a.solid_fraction > 0.002 * (a.temperature - b.temperature) &&
           a.temperature > b.temperature;
  });
  const FreezingPoint a = start[1];
  const FreezingPoint b = start[2];
  return a.temperature + ((a.solid_fraction - start->solid_fraction) *
                          (a.temperature - b.temperature) / (b.solid_fraction - a.solid_fraction));
}

/// None of these alloys was fitted. A curve's last point only assigns the liquid that is left.
void expect_agreement(const std::string& file, std::size_t alloys) {
  const auto all = curves(file);
  ASSERT_EQ(all.size(), alloys);
  for (const auto& [name, curve] : all) {
    const FreezingPath path = scheil_path(curve.melt);
    const PiecewiseLinear solid = solid_against_temperature(path);
    double worst = 0;
    double where = 0;
    for (const auto [temperature, fraction] : curve.points) {
      const double error = std::abs(solid(temperature) - fraction);
      if (fraction < 1 && error > worst) std::tie(worst, where) = std::pair(error, temperature);
    }
    const double shift = path.liquidus() - liquidus_of(curve);
    fmt::print("{:44} liquidus {:+.2f} K, solid fraction {:.4f} at {:.1f} C\n", name, shift, worst,
               to_celsius(where));
    // These two miss the target of 0.03 on a nearly level eutectic, as the docs report.
    const bool known_miss = name == "Al6.78Si0.2Fe0.73Zn" || name == "Al9.17Si0.13Fe0.11Mn2.46Zn";
    EXPECT_LT(worst, known_miss ? 0.042 : 0.03) << name;
    EXPECT_LT(std::abs(shift), 2) << name;
  }
}

TEST(Scheil, FollowsCalphadOnCommonAlloys) { expect_agreement("scheil.csv", 6); }
TEST(Scheil, FollowsCalphadAcrossTheRange) { expect_agreement("scheil_held_out.csv", 28); }

TEST(Scheil, ABinaryEndsAtItsEutectic) {
  const FreezingPath path = scheil_path({.si = 7});
  EXPECT_NEAR(to_celsius(path.eutectic.temperature), 577, 0.5);
  EXPECT_NEAR(path.solidus(), path.eutectic.temperature, 0.02);
}

TEST(Scheil, ThePrimaryLiquidFollowsScheilsEquation) {
  const Composition melt{.mg = 0.35, .si = 7, .zn = 0.1, .ti = 0.1};
  const std::vector<LiquidState> states = primary_stage(melt);
  EXPECT_NEAR(states.front().liquid.si, 7, 1e-9);
  EXPECT_NEAR(states.back().point.solid_fraction, scheil_path(melt).eutectic.solid_fraction, 1e-9);
  for (const auto& [point, liquid] : states) {
    EXPECT_NEAR(liquid.si, 7 * std::pow(1 - point.solid_fraction, 0.115 - 1), 0.1);
    EXPECT_EQ(liquid.ti, 0.1);
  }
}

TEST(Scheil, EveryAcceptedMeltFreezesInOrderAndSmoothly) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> share;
  for (int trial = 0; trial < 3000; ++trial) {
    Composition melt;
    for (const Element& element : elements) {
      const auto [low, high] = accepted_content(element);
      melt.*element.content =
          std::lerp(low, high, std::clamp((1.4 * share(random)) - 0.3, 0.0, 1.0));
    }
    SCOPED_TRACE(
        testing::PrintToString(std::array{melt.si, melt.mg, melt.fe, melt.cu, melt.mn, melt.zn}));
    const FreezingPath path = scheil_path(melt);
    ASSERT_EQ(path.points.front().solid_fraction, 0);
    ASSERT_EQ(path.points.back().solid_fraction, 1);
    ASSERT_LT(path.points.size(), 60);
    ASSERT_GT(to_celsius(path.solidus()), 300);
    ASSERT_TRUE(std::ranges::is_sorted(path.points, std::greater(), &FreezingPoint::temperature));
    ASSERT_TRUE(std::ranges::is_sorted(path.points, {}, &FreezingPoint::solid_fraction));
    melt.si += melt.si < 7 ? 0.001 : -0.001;
    const FreezingPath near = scheil_path(melt);
    ASSERT_NEAR(near.liquidus(), path.liquidus(), 0.05);
    ASSERT_NEAR(near.eutectic.solid_fraction, path.eutectic.solid_fraction, 0.001);
    ASSERT_NEAR(near.solidus(), path.solidus(), 0.3);
  }
}

TEST(Scheil, NotesOrRefusesWhatIsOutsideItsRange) {
  EXPECT_EQ(scheil_note({.mg = 0.3, .si = 7, .ti = 0.1}), "");
  EXPECT_THAT(scheil_note({.si = 12}), HasSubstr("Si 12 is outside"));
  EXPECT_THAT(scheil_note({.si = 7, .ni = 1}), HasSubstr("leaves out Ni"));
  EXPECT_THAT(scheil_refusal({.mg = 0.5, .si = 0.45}), HasSubstr("Si 0.45"));
  EXPECT_THROW(std::ignore = scheil_path({.si = no_value}), InputError);
}

TEST(PathThrough, FindsTheEutecticOfATableInAnyOrder) {
  const FreezingPath path = path_through({{300, 1}, {838, 1}, {848, 0.5}, {1000, 0}, {886, 0}});
  EXPECT_EQ(path.liquidus(), 886);
  EXPECT_EQ(path.solidus(), 838);
  EXPECT_EQ(path.eutectic.temperature, 848);
  EXPECT_DOUBLE_EQ(path_through({{800, 1}, {900, 0}}).eutectic.temperature, 860);
}

TEST(PathThrough, RefusesWhatDoesNotFreeze) {
  EXPECT_THROW(std::ignore = path_through({}), InputError);
  EXPECT_THROW(std::ignore = path_through({{800, 0}, {900, 1}}), InputError);
  EXPECT_THROW(std::ignore = path_through({{800, 0.9}, {900, 0}}), InputError);
}

}  // namespace
}  // namespace remelt::cast
