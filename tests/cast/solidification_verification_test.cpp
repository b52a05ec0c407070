// The heat solver against exact solutions and an independent one-dimensional solver.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "die_case.hpp"
#include "meshes.hpp"
#include "speed_box.hpp"

namespace remelt::cast {
namespace {

// Neumann's solution: the front is at 2 lambda sqrt(alpha t).
double exact_front(double time) {
  const double solid = 1000 * (880 - 500) / 4e5;  // Stefan numbers
  const double liquid = 1000 * (950 - 880) / 4e5;
  double low = 0;
  double high = 2;
  for (int i = 0; i < 60; ++i) {
    const double x = (low + high) / 2;
    const double drawn = std::exp(-x * x) * ((solid / std::erf(x)) - (liquid / std::erfc(x)));
    (drawn > x * std::sqrt(std::numbers::pi) ? low : high) = x;
  }
  return 2 * low * std::sqrt(6e-5 * time);
}

/// The RMS over several times, as the front's error swings while it crosses a cell.
double front_error(int cells) {
  constexpr double length = 0.16;
  const double cell = length / cells;
  const std::array solids{Solid{Box{{0, -1, -1}, {1, 1, 1}}}};
  const Voxels voxels = voxelise(solids, cubes(cell, {-cell, 0, 0}, {cells + 1, 1, 1}));
  double sum = 0;
  for (int i = 0; i < 10; ++i) {
    const double time = 5 + (0.5 * i);
    const double front = length * (1 - solidify(voxels, pure_metal_between_cold_walls(),
                                                {.step_share = 0, .end_time = time})
                                           .liquid_share);
    sum += square((front / exact_front(time)) - 1);
  }
  return std::sqrt(sum / 10);
}

TEST(Stefan, FrontIsWithinOnePercentAndConverges) {
  const double coarse = front_error(40);
  const double fine = front_error(320);
  const double order = std::log2(coarse / fine) / 3;
  std::printf("errors %.3g, %.3g and %.3g; order %.2f\n", coarse, front_error(80), fine, order);
  EXPECT_LT(front_error(80), 0.01);
  EXPECT_GT(order, 0.9);
}

TEST(SpeedBox, LeavesTheReferenceLiquidFraction) {
  const Solidification solved = solve_speed_box(speed_box_voxels());
  EXPECT_NEAR(solved.liquid_share, 0.324, 0.005);
  EXPECT_LT(solved.energy_error, 1e-4);
}

struct DieCase {
  const char* name;
  bool is_plate;
  double radius;  // or half the thickness
  double liquidus_time;
  double solidus_time;
};

class Die : public testing::TestWithParam<DieCase> {};

// The part runs on through the grid's insulated sides, which are too far from the probe to be felt.
TEST_P(Die, IsWithinThreePercentAtSixCellsAcrossTheRadius) {
  const DieCase& reference = GetParam();
  const double cell = reference.radius / 6;
  std::mt19937 engine(1);
  std::uniform_real_distribution<double> share(0, 1);
  double worst = 0;
  for (const auto& frame : {frame_at(0, 0), frame_at(0, 0), frame_at(std::numbers::pi / 4, 0),
                            frame_at(0.9553, std::numbers::pi / 4), frame_at(0.3, 1.1)}) {
    const Vector& w = frame[2];
    const Solid part = reference.is_plate
                           ? Solid{slab(frame, {1, 1, reference.radius})}
                           : Solid{Cylinder{{-w[0], -w[1], -w[2]}, w, reference.radius}};
    const int half = reference.radius < 0.003 ? 52 : 44;
    const auto start = [&] { return -(half + share(engine)) * cell; };
    const Voxels voxels = voxelise(
        {&part, 1}, cubes(cell, {start(), start(), start()}, {2 * half, 2 * half, 2 * half}));
    const Solidification solved =
        solidify(voxels, in_steel_die({{0, 0, 0}}), {.until_probes_freeze = true});
    const Freezing& centre = solved.probes[0].freezing;
    for (const double ratio :
         {centre.liquidus_time / reference.liquidus_time,
          centre.solidus_time / reference.solidus_time,
          freezing_time(centre) / (reference.solidus_time - reference.liquidus_time)}) {
      EXPECT_NEAR(ratio, 1, 0.03);
      worst = std::max(worst, std::abs(ratio - 1));
    }
    EXPECT_LT(solved.energy_error, 1e-4);
  }
  std::printf("worst error %.2f %%\n", 100 * worst);
}

INSTANTIATE_TEST_SUITE_P(Reference, Die,
                         testing::Values(DieCase{"cylinder_12_mm", false, 0.006, 1.599, 8.909},
                                         DieCase{"cylinder_4_mm", false, 0.002, 0.429, 2.474},
                                         DieCase{"plate_10_mm", true, 0.005, 2.616, 18.079}),
                         [](const auto& tested) { return tested.param.name; });

// Before any freezing, a thick mould in perfect contact with metal at a steady temperature takes
// 2 dT sqrt(k rho c t / pi) for each square metre: Chvorinov's rule for a pure metal in sand.
TEST(Sand, FollowsChvorinovsRule) {
  constexpr double half = 0.0093;
  Casting casting = pure_metal_between_cold_walls();
  casting.bodies[casting_body].initial_temperature = 880;
  casting.bodies[mould_body] = {plain(1500, 0.6, 1100), 300, PiecewiseLinear::constant(1e6)};
  casting.probes = {{0, 0, 0}};
  const std::array solids{Solid{Box{{-half, -1, -1}, {half, 1, 1}}}};
  const Voxels voxels = voxelise(solids, cubes(0.001, {-0.0705, -0.0005, -0.0005}, {141, 1, 1}));
  const double exact = std::numbers::pi / 4 * square(2500 * 4e5 * half / 580) / (0.6 * 1500 * 1100);
  EXPECT_NEAR(solidify(voxels, casting).probes[0].freezing.solidus_time / exact, 1, 0.02);
}

}  // namespace
}  // namespace remelt::cast
