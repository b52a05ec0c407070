#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "remelt/cast/material.hpp"
#include "remelt/cast/voxels.hpp"
#include "remelt/core/control.hpp"
#include "remelt/core/units.hpp"

namespace remelt::cast {

struct Body {
  Material material;
  double initial_temperature = 0;  ///< for the casting, that of the pour [K]
  /// h towards the casting, against the casting's surface temperature [W/(m2 K)]. Not the
  /// casting's own.
  PiecewiseLinear interface_coefficient;
  /// Kept at its initial temperature up to its surface, as by ideal cooling. Not the casting.
  bool held = false;
};

struct Casting {
  std::vector<Body> bodies;        ///< by BodyIndex
  double seat_coefficient = 2000;  ///< h between two bodies that are not the casting [W/(m2 K)]
  double ambient_temperature = to_kelvin(25);
  /// h from the grid's outside to the surroundings, against its surface temperature.
  PiecewiseLinear ambient_coefficient = PiecewiseLinear::constant(0);
  double fill_time = 0;        ///< from the bottom, at a steady flow; 0 starts full [s]
  std::vector<Vector> probes;  ///< in the casting
};

/// How one place froze. Times count from the start of the pour [s]; what was not reached is NaN.
struct Freezing {
  float liquidus_time = std::numeric_limits<float>::quiet_NaN();
  float eutectic_time = liquidus_time;
  float solidus_time = liquidus_time;
  float gradient = liquidus_time;  ///< of temperature, near the end of freezing [K/m]
};

/// A cell that holds metal.
struct MetalCell {
  CellIndex cell = 0;
  float volume = 0;  ///< the metal's share of the cell
  Freezing freezing;
};

/// The casting at one moment, over the same cells as Solidification::cells. Unfilled ones are NaN.
struct Frame {
  double time = 0;                   ///< [s]
  double fill_level = 0;             ///< z [m]
  std::span<const MetalCell> cells;  ///< only cell and volume are final
  std::vector<float> temperature;    ///< [K]
  std::vector<float> solid_fraction;
};

struct SolveOptions {
  /// The step as a share of the time since the mould was full. 0 gives small uniform steps.
  double step_share = 0.01;
  /// It stops here, or else once the casting has frozen and `least_time` has passed [s].
  double end_time = std::numeric_limits<double>::infinity();
  double least_time = 0;
  bool until_probes_freeze = false;  ///< wait for the probes only, not the whole casting
  double frame_interval = 0;         ///< 0 for no frames [s]
  std::function<void(const Frame&)> on_frame;
};

struct ProbeRecord {
  Freezing freezing;
  std::vector<double> temperature;  ///< at each of Solidification::times; NaN until filled [K]
};

struct Solidification {
  std::vector<MetalCell> cells;  ///< by cell
  std::vector<double> times;     ///< [s]
  std::vector<ProbeRecord> probes;
  double liquid_share = 0;  ///< of the casting's volume, at the end
  /// The heat that is unaccounted for, over the heat that the casting gave up.
  double energy_error = 0;
  /// The coldest that the rising metal front became; no_value if the mould starts full [K].
  double coldest_front = no_value;
  std::size_t steps = 0;
};

/// Conduction with latent heat in a casting, its mould and its inserts. The fill is a rising level
/// that carries enthalpy, not a flow solution. Throws InputError for a probe outside the metal and
/// for a casting that cannot freeze.
[[nodiscard]] Solidification solidify(const Voxels& voxels, const Casting& casting,
                                      const SolveOptions& options = {},
                                      const Control& control = {});

}  // namespace remelt::cast
