#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <stop_token>

#include "die_case.hpp"
#include "remelt/cast/sweep.hpp"
#include "remelt/core/error.hpp"

namespace remelt::cast {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// A ball on a tilted stem, with a copper chill and a sand core, and properties that vary.
struct Workpiece {
  Voxels voxels = laid({{Sphere{{0, 0, 0.03}, 0.012}},
                        {Cylinder{{0.004, 0.002, 0}, {0, 0, 0.03}, 0.004}},
                        {Box{{0.009, -0.01, 0.022}, {0.02, 0.01, 0.04}}, 2},
                        {Cylinder{{0, -0.02, 0.03}, {0, 0.02, 0.03}, 0.003}, 3}},
                       0.001, 0.012);
  Casting casting = in_steel_die({{0.0033, 0.0017, 0.005}, {-0.007, 0, 0.03}});

  Workpiece() {
    casting.bodies[casting_body].material.conductivity = {{{840, 160}, {890, 80}}};
    casting.bodies[mould_body].material.specific_heat = {{{300, 460}, {900, 600}}};
    casting.bodies[mould_body].interface_coefficient = {{{830, 800}, {880, 2500}}};
    casting.bodies.push_back({plain(8933, 390, 400), 300, PiecewiseLinear::constant(6000)});
    casting.bodies.push_back({plain(1500, 0.6, 1100), 300, PiecewiseLinear::constant(800)});
    casting.ambient_coefficient = PiecewiseLinear::constant(200);
    casting.fill_time = 1;
  }
};

TEST(Solidify, ConservesEnergyAndAgreesWithSmallUniformSteps) {
  const Workpiece piece;
  const Solidification usual = solidify(piece.voxels, piece.casting);
  const Solidification uniform = solidify(piece.voxels, piece.casting, {.step_share = 0});
  EXPECT_LT(usual.energy_error, 1e-4);
  EXPECT_LT(uniform.energy_error, 1e-4);
  EXPECT_LT(usual.steps, uniform.steps / 5);
  std::vector<double> errors;
  for (std::size_t i = 0; i < usual.cells.size(); ++i) {
    const Freezing& freezing = usual.cells[i].freezing;
    ASSERT_TRUE(freezing.liquidus_time <= freezing.eutectic_time &&
                freezing.eutectic_time <= freezing.solidus_time && freezing.gradient >= 0);
    errors.push_back(
        std::abs((freezing_time(freezing) / freezing_time(uniform.cells[i].freezing)) - 1));
  }
  std::ranges::sort(errors);
  EXPECT_LT(errors[errors.size() * 99 / 100], 0.02);
}

TEST(Solidify, IsTheSameOnAnyNumberOfThreads) {
  const Voxels voxels = laid({{Sphere{{0, 0, 0}, 0.02}}}, 0.001, 0.015);
  std::vector<std::vector<float>> times(2);
  for (const int threads : {1, 2}) {
    with_threads(threads, [&] {
      for (const MetalCell& cell : solidify(voxels, in_steel_die()).cells) {
        times[threads - 1].push_back(cell.freezing.solidus_time);
      }
    });
  }
  EXPECT_EQ(times[0], times[1]);
}

// One tile for the whole body has no seams, and one stage a sweep keeps nothing between stages.
TEST(Sweep, GivesTheSameWhateverItsTilesAndDepth) {
  const Voxels voxels =
      laid({{Sphere{{0, 0, 0}, 0.01}}, {Box{{0, 0, 0}, {0.03, 0.004, 0.003}}}}, 0.001, 0.003);
  BodyGrid body(voxels, casting_body);
  body.number_surface();
  const kernels::Kernels kernels = kernels::best_kernels();
  const kernels::Hinges potential(PiecewiseLinear{{{-9, -2}, {0.5, 0}, {9, 8}}});
  const std::vector<kernels::Weights> stages{{0, 1e-7F}, {0.5F, 2e-7F}, {0.6F, 1e-7F}};
  const AlignedFloats sources(kernels::lanes);
  AlignedFloats start(body.slots());
  for (Slot slot = 0; slot < start.size(); ++slot) start[slot] = std::sin(static_cast<float>(slot));
  const std::size_t rows = voxels.grid.count(1);
  const std::size_t layers = voxels.grid.count(2);
  const auto swept = [&](std::size_t depth, std::size_t width) {
    AlignedFloats enthalpy = start;
    AlignedFloats change(start.size());
    AlignedFloats scratch;
    for (std::size_t first = 0; first < stages.size(); first += depth) {
      const AlignedFloats old_enthalpy = enthalpy;
      const AlignedFloats old_change = change;
      const Sweep sweep{body,
                        kernels,
                        potential,
                        std::span(stages).subspan(first, depth),
                        layers,
                        sources.data(),
                        old_enthalpy.data(),
                        old_change.data(),
                        enthalpy.data(),
                        change.data(),
                        nullptr};
      for (std::size_t y = 0; y < rows; y += width) {
        for (std::size_t z = 0; z < layers; z += width) {
          sweep.run({{y, std::min(y + width, rows)}, {z, std::min(z + width, layers)}}, scratch);
        }
      }
    }
    return enthalpy;
  };
  const AlignedFloats plain = swept(1, 1000);
  EXPECT_NE(plain, start);
  for (const std::size_t width : {1, 5, 1000}) EXPECT_EQ(swept(3, width), plain);
}

TEST(Solidify, FillsFromTheBottomWithACoolingFront) {
  Casting casting = in_steel_die({{0, 0, 0.09}});
  casting.fill_time = 2;
  const Voxels voxels = laid({{Cylinder{{0, 0, 0}, {0, 0, 0.1}, 0.012}}}, 0.002, 0.02);
  int frames = 0;
  const auto check = [&](const Frame& frame) {
    ++frames;
    EXPECT_NEAR(frame.fill_level, 0.1 * std::min(1.0, frame.time / 2), 0.002);
    for (std::size_t i = 0; i < frame.cells.size(); ++i) {
      const double bottom = voxels.grid.edges[2][voxels.grid.place(frame.cells[i].cell)[2]];
      ASSERT_EQ(has_value(frame.temperature[i]), bottom < frame.fill_level - 1e-9);
    }
  };
  const Solidification solved =
      solidify(voxels, casting, {.frame_interval = 0.5, .on_frame = check});
  EXPECT_GT(frames, 20);
  EXPECT_LT(solved.energy_error, 1e-4);
  EXPECT_FALSE(has_value(solved.probes[0].temperature[1]));
  // A slice that has risen for 2 s has lost at most h dT t 2 / (r rho c) = 112 K.
  EXPECT_THAT(to_celsius(solved.coldest_front), testing::AllOf(testing::Gt(608), testing::Lt(670)));
}

TEST(Solidify, GivesTheGradientThatCarriesTheFlux) {
  // At the wall, k dT/dx = h (T - T_wall), and the gradient is taken at 569.8 C.
  Casting casting = in_steel_die();
  casting.bodies[mould_body].held = true;
  const std::array solids{Solid{Box{{0, -1, -1}, {1, 1, 1}}}};
  const Voxels voxels = voxelise(solids, cubes(5e-5, {-5e-5, 0, 0}, {401, 1, 1}));
  const double gradient = solidify(voxels, casting).cells[1].freezing.gradient;
  EXPECT_NEAR(100 * gradient / (2000 * (569.8 - 250)), 1, 0.03);
}

TEST(Solidify, KeepsAWallThinnerThanACell) {
  const std::array solids{Solid{Box{{0.0003, -1, -1}, {0.0007, 1, 1}}}};
  const auto time = [&](double cell, int count) {
    const Voxels voxels = voxelise(solids, cubes(cell, {-0.005, 0, 0}, {count, 2, 2}));
    return solidify(voxels, in_steel_die()).cells[0].freezing.solidus_time;
  };
  EXPECT_NEAR(time(0.001, 11) / time(0.0001, 110), 1, 0.1);
}

TEST(Solidify, RefusesACastingThatCannotFreeze) {
  const Voxels voxels = laid({{Sphere{{0, 0, 0}, 0.02}}}, 0.004, 0.004);
  const auto refuses = [&](const Casting& casting) {
    EXPECT_THAT([&] { std::ignore = solidify(voxels, casting); },
                ThrowsMessage<InputError>(HasSubstr("can never freeze")));
  };
  Casting casting = in_steel_die();
  casting.bodies[mould_body].initial_temperature = to_kelvin(540);  // and insulated outside
  refuses(casting);
  casting.bodies[mould_body].initial_temperature = to_kelvin(600);
  casting.ambient_coefficient = PiecewiseLinear::constant(20);
  refuses(casting);
  casting = in_steel_die();
  casting.bodies[mould_body].interface_coefficient = PiecewiseLinear::constant(0);
  refuses(casting);
}

TEST(Solidify, RefusesAProbeInTheMouldAndStopsOnRequest) {
  const Voxels voxels = laid({{Sphere{{0, 0, 0}, 0.01}}}, 0.002, 0.01);
  EXPECT_THAT([&] { std::ignore = solidify(voxels, in_steel_die({{0.015, 0, 0}})); },
              ThrowsMessage<InputError>(HasSubstr("outside the metal")));
  std::stop_source source;
  const Control control{[&](std::string_view, double) { source.request_stop(); },
                        source.get_token()};
  EXPECT_THROW(std::ignore = solidify(voxels, in_steel_die(), {}, control), Cancelled);
}

}  // namespace
}  // namespace remelt::cast
