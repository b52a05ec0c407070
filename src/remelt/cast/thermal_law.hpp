#pragma once

#include "remelt/cast/material.hpp"

namespace remelt::cast {

/// A material as functions of its enthalpy H [J/m3], which is 0 at the initial temperature. The
/// solver pays for every point, so they are few; all three functions share them. They reach from
/// below the coldest to above the hottest temperature of the problem.
struct ThermalLaw {
  PiecewiseLinear temperature;     ///< [K]
  PiecewiseLinear potential;       ///< Kirchhoff's integral of k dT, from the initial state [W/m]
  PiecewiseLinear solid_fraction;  ///< 1 throughout for a material that does not melt

  /// H where freezing starts, where the primary stage ends, a tenth of the freezing range above
  /// the solidus (or at 90 % solid, if that is later), and where freezing ends.
  double liquidus = 0;
  double eutectic = 0;
  double niyama = 0;
  double solidus = 0;
};

/// A melt that starts at its liquidus starts liquid. Temperatures are in K.
[[nodiscard]] ThermalLaw thermal_law(const Material& material, double initial, double coldest,
                                     double hottest);

}  // namespace remelt::cast
