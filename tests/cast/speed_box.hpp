#pragma once

#include <array>

#include "remelt/cast/grid_layout.hpp"
#include "remelt/cast/solidification.hpp"
#include "remelt/cast/voxelise.hpp"

namespace remelt::cast {

/// A pure metal with a diffusivity of 6e-5 m2/s, poured at 950 K between walls held at 500 K.
/// It releases 4e5 J/kg at 880 K, and its specific heat is 1000 J/(kg K).
inline Casting pure_metal_between_cold_walls() {
  constexpr double freezing = 880;
  const Material metal{2500, PiecewiseLinear::constant(150), PiecewiseLinear::constant(1000), 4e5,
                       FreezingPath{{{freezing, 0}, {freezing, 1}}, {freezing, 0.4}}};
  return {.bodies = {{.initial_temperature = 500,
                      .interface_coefficient = PiecewiseLinear::constant(1e12),
                      .held = true},
                     {metal, 950}}};
}

/// 64^3 cells of 2 mm.
inline Voxels speed_box_voxels() {
  const std::array solids{Solid{Box{{0, 0, 0}, {0.128, 0.128, 0.128}}}};
  return voxelise(solids, lay_grid(solids, 0.002, 0.002));
}

inline Solidification solve_speed_box(const Voxels& voxels) {
  return solidify(voxels, pure_metal_between_cold_walls(), {.end_time = 5});
}

}  // namespace remelt::cast
