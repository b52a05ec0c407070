#pragma once

#include <cmath>
#include <string_view>

#include "remelt/core/units.hpp"

namespace remelt::wrought {

/// Raised when a change to the equations alters the results for given parameters.
inline constexpr int equations_version = 1;

/// value exp(-(energy / R) (1 / T - 1 / reference)). Stated near its working temperature, a value
/// is meaningful by itself, and a fit can vary it apart from the energy.
struct Arrhenius {
  double value = 0;
  double energy = 0;  ///< [J/mol]
};

inline constexpr double storage_reference = to_kelvin(20);
inline constexpr double preageing_reference = to_kelvin(100);
inline constexpr double ageing_reference = to_kelvin(185);
inline constexpr double solution_reference = to_kelvin(540);

/// The exponent of an Arrhenius law.
[[nodiscard]] inline double warming(const Arrhenius& law, double reference, double temperature) {
  return law.energy * ((1 / (gas_constant * reference)) - (1 / (gas_constant * temperature)));
}
[[nodiscard]] inline double evaluate(const Arrhenius& law, double reference, double temperature) {
  return law.value * std::exp(warming(law, reference, temperature));
}

/// One population of hardening particles.
struct PhaseParameters {
  Arrhenius solvus;               ///< [wt%] at ageing_reference
  double nucleation_factor = 0;   ///< Kn [1/m5]
  double nucleation_barrier = 0;  ///< A0 [J/mol]
  double interface_energy = 0;    ///< gamma [J/m2]
  double bypass_radius = 0;       ///< rc: dislocations shear smaller particles [m]
};

/// The constants of the Al-Mg-Si model. data/strength_parameters.toml gives each one's meaning,
/// unit and source; docs/strength-model.md gives the equations.
struct Parameters {
  struct Chemistry {
    double silicon_loss = 0;
    double magnesium_share = 0;
    double particle_magnesium = 0;
    double particle_silicon = 0;
    double molar_volume = 0;
    double copper_driving_force = 0;
  } chemistry;

  struct Solution {
    Arrhenius silicide;  ///< solvus of Mg2Si in Mg^(2/3) Si^(1/3) [wt%], at solution_reference
    Arrhenius silicon;   ///< solvus of Si [wt%], likewise
  } solution;

  struct Diffusion {
    Arrhenius lattice;  ///< at ageing_reference
    double cluster_share = 0;
    Arrhenius cluster_excess;      ///< from quenched-in vacancies, at storage_reference
    Arrhenius precipitate_excess;  ///< likewise, at preageing_reference
    double vacancy_trapping = 0;
  } diffusion;

  PhaseParameters precipitates;
  /// What only precipitates have.
  struct Sequence {
    double incubation_length = 0;
    double nucleus_radius = 0;
    double site_spread = 0;
    double maturing_radius = 0;
    double copper_stability = 0;
  } sequence;
  PhaseParameters clusters;

  struct Coarse {
    Arrhenius solvus;
    double sink = 0;
    double dispersoid_sink = 0;
  } coarse;

  struct Dislocations {
    double doubling_density = 0;
    double recovery = 0;
  } dislocations;

  struct Yield {
    double taylor_factor = 0;
    double shear_modulus = 0;
    double burgers_vector = 0;
    double line_tension = 0;
    double intrinsic = 0;
    double magnesium = 0;
    double silicon = 0;
    double copper = 0;
    double dispersoids = 0;
    double copper_boost = 0;
  } yield;

  struct Hardening {
    double forest_strength = 0;
    double storage = 0;
    double base_saturation = 0;
    double solute_saturation = 0;
    double copper_weight = 0;
    double loop_storage = 0;
    double loop_strain = 0;
  } hardening;

  struct Hardness {
    double slope = 0;
    double offset = 0;
  } hardness;
};

/// Calls visit(section, name, value) for every parameter, by its names in a parameter file.
template <class MaybeConstParameters, class Visit>
void for_each_parameter(MaybeConstParameters& all, const Visit& visit) {
  std::string_view section;
  const auto field = [&](std::string_view name, auto& value) { visit(section, name, value); };
  const auto law = [&](std::string_view value_name, std::string_view energy_name, auto& arrhenius) {
    field(value_name, arrhenius.value);
    field(energy_name, arrhenius.energy);
  };
  const auto phase = [&](auto& particles) {
    law("solubility", "enthalpy", particles.solvus);
    field("nucleation_factor", particles.nucleation_factor);
    field("nucleation_barrier", particles.nucleation_barrier);
    field("interface_energy", particles.interface_energy);
    field("bypass_radius", particles.bypass_radius);
  };
  section = "chemistry";
  field("silicon_loss", all.chemistry.silicon_loss);
  field("magnesium_share", all.chemistry.magnesium_share);
  field("particle_magnesium", all.chemistry.particle_magnesium);
  field("particle_silicon", all.chemistry.particle_silicon);
  field("molar_volume", all.chemistry.molar_volume);
  field("copper_driving_force", all.chemistry.copper_driving_force);
  section = "solution";
  law("silicide_solubility", "silicide_enthalpy", all.solution.silicide);
  law("silicon_solubility", "silicon_enthalpy", all.solution.silicon);
  section = "diffusion";
  law("lattice", "lattice_energy", all.diffusion.lattice);
  field("cluster_share", all.diffusion.cluster_share);
  law("cluster_excess", "cluster_excess_energy", all.diffusion.cluster_excess);
  law("precipitate_excess", "precipitate_excess_energy", all.diffusion.precipitate_excess);
  field("vacancy_trapping", all.diffusion.vacancy_trapping);
  section = "precipitates";
  phase(all.precipitates);
  field("incubation_length", all.sequence.incubation_length);
  field("nucleus_radius", all.sequence.nucleus_radius);
  field("site_spread", all.sequence.site_spread);
  field("maturing_radius", all.sequence.maturing_radius);
  field("copper_stability", all.sequence.copper_stability);
  section = "clusters";
  phase(all.clusters);
  section = "coarse";
  law("solubility", "enthalpy", all.coarse.solvus);
  field("sink", all.coarse.sink);
  field("dispersoid_sink", all.coarse.dispersoid_sink);
  section = "dislocations";
  field("doubling_density", all.dislocations.doubling_density);
  field("recovery", all.dislocations.recovery);
  section = "yield";
  field("taylor_factor", all.yield.taylor_factor);
  field("shear_modulus", all.yield.shear_modulus);
  field("burgers_vector", all.yield.burgers_vector);
  field("line_tension", all.yield.line_tension);
  field("intrinsic", all.yield.intrinsic);
  field("magnesium", all.yield.magnesium);
  field("silicon", all.yield.silicon);
  field("copper", all.yield.copper);
  field("dispersoids", all.yield.dispersoids);
  field("copper_boost", all.yield.copper_boost);
  section = "hardening";
  field("forest_strength", all.hardening.forest_strength);
  field("storage", all.hardening.storage);
  field("base_saturation", all.hardening.base_saturation);
  field("solute_saturation", all.hardening.solute_saturation);
  field("copper_weight", all.hardening.copper_weight);
  field("loop_storage", all.hardening.loop_storage);
  field("loop_strain", all.hardening.loop_strain);
  section = "hardness";
  field("slope", all.hardness.slope);
  field("offset", all.hardness.offset);
}

}  // namespace remelt::wrought
