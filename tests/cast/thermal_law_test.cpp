#include "remelt/cast/thermal_law.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "remelt/cast/scheil.hpp"

namespace remelt::cast {
namespace {

Material steady_melt(FreezingPath path) {
  return {2500, PiecewiseLinear::constant(100), PiecewiseLinear::constant(1000), 4e5,
          std::move(path)};
}

TEST(ThermalLaw, ConstantPropertiesGiveExactlyTheKinks) {
  const ThermalLaw law =
      thermal_law(steady_melt(path_through({{838, 1}, {848, 0.5}, {886, 0}})), 993, 523, 993);
  EXPECT_EQ(law.temperature.points.size(), 5);
  EXPECT_NEAR(law.temperature(0), 993, 1e-9);
  EXPECT_NEAR(law.liquidus, -2500 * 107e3, 1);
  EXPECT_NEAR(law.eutectic, -2500 * (145e3 + 2e5), 1);
  EXPECT_NEAR(law.solidus, -2500 * (155e3 + 4e5), 1);
  EXPECT_NEAR(law.solid_fraction(law.niyama), 0.9, 1e-9);
  EXPECT_NEAR(law.potential(law.solidus), -100 * 155, 1e-6);
}

TEST(ThermalLaw, APureMetalPouredAtItsMeltingPointStartsLiquid) {
  const ThermalLaw law =
      thermal_law(steady_melt(path_through({{933, 0}, {933, 1}})), 933, 500, 933);
  EXPECT_EQ(law.temperature.points.size(), 4);
  EXPECT_EQ(law.liquidus, 0);
  EXPECT_NEAR(law.solidus, -1e9, 1);
  EXPECT_NEAR(law.niyama, -0.9e9, 1);
  EXPECT_EQ(law.temperature(-5e8), 933);
}

TEST(ThermalLaw, ASteelStaysWithinTwoKelvinOnFewPoints) {
  const Material steel{7800, {{{293, 25}, {1093, 30}}}, {{{293, 460}, {1093, 660}}}};
  const ThermalLaw law = thermal_law(steel, 523, 523, 993);
  EXPECT_LE(law.temperature.points.size(), 6);
  for (int rise = 0; rise <= 470; rise += 10) {
    const double enthalpy = 7800 * rise * steel.specific_heat(523 + (rise / 2.0));
    EXPECT_NEAR(law.temperature(enthalpy), 523 + rise, 2);
    EXPECT_EQ(law.solid_fraction(enthalpy), 1);
  }
}

TEST(ThermalLaw, ScheilPathsKeepTheirShapeAndHeat) {
  std::mt19937 random(2);
  const auto up_to = [&](double most) { return std::uniform_real_distribution(0.0, most)(random); };
  for (int trial = 0; trial < 100; ++trial) {
    const FreezingPath path = scheil_path(
        {.mg = up_to(1), .si = 4 + up_to(7), .fe = up_to(1), .cu = trial % 2 * up_to(4)});
    const ThermalLaw law = thermal_law(steady_melt(path), 993, 293, 993);
    const auto& points = law.potential.points;
    ASSERT_LE(points.size(), 14);
    for (std::size_t i = 1; i < points.size(); ++i) {
      ASSERT_GT(points[i].x, points[i - 1].x);
      ASSERT_GE(points[i].y, points[i - 1].y);
    }
    const auto enthalpy = [](FreezingPoint point) {
      return 2500 * ((1000 * (point.temperature - 993)) - (4e5 * point.solid_fraction));
    };
    ASSERT_NEAR(law.solidus, enthalpy(path.points.back()), 1);
    ASSERT_NEAR(law.eutectic, enthalpy(path.eutectic), 1);
    for (const FreezingPoint point : path.points) {
      ASSERT_NEAR(law.temperature(enthalpy(point)), point.temperature, 1.5);
    }
  }
}

}  // namespace
}  // namespace remelt::cast
