#pragma once

#include <array>
#include <concepts>
#include <cstddef>

/// What the precipitation solver needs to know of an alloy. Every particle takes solute from one
/// matrix, whose state follows from the total particle fraction f. A particle of radius r grows as
///
///     d(r^2)/dt = 2 D (supply - solubility release E)
///     E = e / (1 - crowding e),  e = exp(l / r) (1 + s u r^2) / (1 + u r^2)
///
/// and coarse particles, which are not tracked by size, as
///
///     df_coarse/dt = conductance (supply - solubility release).
namespace remelt::wrought {

/// The terms that depend on f alone.
struct MatrixState {
  double supply = 0;
  double release = 0;
  double supply_slope = 0;   ///< d/df
  double release_slope = 0;  ///< d/df
  double log_solute = 0;     ///< logarithm of the concentration that drives nucleation
};

/// The terms of one phase that depend on temperature alone.
struct Equilibrium {
  double solubility = 0;
  double solubility_slope = 0;  ///< d ln(solubility)/dT [1/K]
  double capillary_length = 0;  ///< l [m]
  double crowding = 0;
  double maturing = 0;      ///< u [1/m2]
  double mature_share = 1;  ///< s: the solubility of very large particles over the stated one
};

template <std::size_t populations>
struct Transport {
  std::array<double, populations> diffusivity{};  ///< D [m2/s]
  double coarse_conductance = 0;                  ///< [1/s]
};

/// What nucleation may depend on, beside the matrix.
struct PopulationState {
  double diffusivity = 0;  ///< D [m2/s]
  double number = 0;       ///< N [1/m3]
  double incubated = 0;    ///< the integral of Nucleation::incubation over time, up to this step
  double elapsed = 0;      ///< in this step [s]
};

struct Nucleation {
  double rate = 0;        ///< J [1/(m3 s)]
  double radius = 0;      ///< at birth [m]
  double incubation = 0;  ///< the rate of the clock by which nuclei incubate, in any unit
};

/// The sizes below which a population's detail does not matter.
struct PopulationScales {
  double smallest_radius;  ///< a smaller particle dissolves at once [m]
  double resolution;       ///< n: cohorts lie about R^2 / n apart in r^2, at the default accuracy
  double error_weight;     ///< of this population in choosing the step
  double step_number;      ///< fewer particles than this do not shorten the step [1/m3]
  double step_moment;      ///< nor does a smaller sum of N r^4 [m]
  double split_number;     ///< fewer particles than this get a coarser resolution [1/m3]
};

template <class K>
concept Kinetics = std::copyable<K> && requires(K kinetics, const K fixed, double x, std::size_t k,
                                                const MatrixState& matrix) {
  { K::scales[k] } -> std::convertible_to<PopulationScales>;
  { fixed.max_fraction() } -> std::same_as<double>;
  { fixed.matrix(x) } -> std::same_as<MatrixState>;  // (f)
  kinetics.set_temperature(x);                       // for the calls below
  { fixed.equilibrium(k) } -> std::convertible_to<Equilibrium>;
  { fixed.coarse_equilibrium() } -> std::convertible_to<Equilibrium>;
  { fixed.transport(x) } -> std::same_as<Transport<K::scales.size()>>;  // (f)
  { fixed.nucleation(k, matrix, PopulationState{}) } -> std::same_as<Nucleation>;
  kinetics.elapse(x);  // (step): moves any state of its own past an accepted step
};

}  // namespace remelt::wrought
