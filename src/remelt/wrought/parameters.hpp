#pragma once

#include <string_view>

namespace remelt::wrought {

/// Raised when a change to the equations alters the results for given parameters.
inline constexpr int equations_version = 1;

/// ln c = ln(factor) - enthalpy / (R T), with c in wt%.
struct Solvus {
  double factor = 0;    ///< Cs [wt%]
  double enthalpy = 0;  ///< Qs [J/mol]
};

/// One population of hardening particles.
struct PhaseParameters {
  Solvus solvus;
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

  struct Diffusion {
    double factor = 0;
    double energy = 0;
    double cluster_share = 0;
    double vacancy_diffusivity = 0;
    double vacancy_energy = 0;
    double vacancy_trapping = 0;
  } diffusion;

  PhaseParameters precipitates;
  PhaseParameters clusters;

  struct Coarse {
    Solvus solvus;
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
  const auto solvus = [&](auto& line) {
    field("solvus_factor", line.factor);
    field("solvus_enthalpy", line.enthalpy);
  };
  const auto phase = [&](auto& particles) {
    solvus(particles.solvus);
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
  section = "diffusion";
  field("factor", all.diffusion.factor);
  field("energy", all.diffusion.energy);
  field("cluster_share", all.diffusion.cluster_share);
  field("vacancy_diffusivity", all.diffusion.vacancy_diffusivity);
  field("vacancy_energy", all.diffusion.vacancy_energy);
  field("vacancy_trapping", all.diffusion.vacancy_trapping);
  section = "precipitates";
  phase(all.precipitates);
  section = "clusters";
  phase(all.clusters);
  section = "coarse";
  solvus(all.coarse.solvus);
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
