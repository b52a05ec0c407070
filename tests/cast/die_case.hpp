#pragma once

#include <vector>

#include "remelt/cast/grid_layout.hpp"
#include "remelt/cast/solidification.hpp"
#include "remelt/cast/voxelise.hpp"

namespace remelt::cast {

inline Material plain(double density, double conductivity, double specific_heat) {
  return {density, PiecewiseLinear::constant(conductivity),
          PiecewiseLinear::constant(specific_heat)};
}

/// Constant properties: poured at 720 C into steel at 250 C, with h = 2000 W/(m2 K).
inline Casting in_steel_die(std::vector<Vector> probes = {}) {
  Material melt = plain(2550, 100, 1100);
  melt.latent_heat = 4e5;
  melt.path = {{{to_kelvin(613), 0}, {to_kelvin(575), 0.5}, {to_kelvin(565), 1}},
               {to_kelvin(575), 0.5}};
  return {.bodies = {{plain(7800, 27, 550), to_kelvin(250), PiecewiseLinear::constant(2000)},
                     {melt, to_kelvin(720)}},
          .probes = std::move(probes)};
}

inline Voxels laid(const std::vector<Solid>& solids, double cell, double wall) {
  return voxelise(solids, lay_grid(solids, cell, wall));
}

/// Cubes, so many along each axis, from this corner.
inline Grid cubes(double cell, Vector corner, std::array<int, 3> counts) {
  Grid grid;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (int i = 0; i <= counts[axis]; ++i) grid.edges[axis].push_back(corner[axis] + (i * cell));
  }
  return grid;
}

inline double freezing_time(const Freezing& freezing) {
  return freezing.solidus_time - freezing.liquidus_time;
}

}  // namespace remelt::cast
