#include "remelt/wrought/alloy_kinetics.hpp"

#include <algorithm>

namespace remelt::wrought {
namespace {

/// Fe, Mn and Cr bind Si in constituent particles and dispersoids.
Solute initial_solute(const Parameters& parameters, const Composition& alloy) {
  const double bound = parameters.chemistry.silicon_loss * (alloy.fe + alloy.mn + alloy.cr);
  return {alloy.mg, std::max(1e-4, alloy.si - bound)};
}

}  // namespace

AlloyKinetics::AlloyKinetics(const Parameters& parameters, const Composition& composition)
    : parameters_(&parameters),
      initial_(initial_solute(parameters, composition)),
      max_fraction_(std::min(initial_.mg / parameters.chemistry.particle_magnesium,
                             initial_.si / parameters.chemistry.particle_silicon)),
      trapping_(std::exp(-matrix(0).log_solute) / parameters.diffusion.vacancy_trapping),
      sink_(parameters.coarse.sink +
            (parameters.coarse.dispersoid_sink * (composition.mn + (2 * composition.cr)))) {
  for (const std::size_t k : {precipitates, clusters}) {
    log_solvus_factor_[k] = std::log(phase(k).solvus.factor) -
                            (parameters.chemistry.copper_driving_force * composition.cu);
  }
}

void AlloyKinetics::set_temperature(double temperature) {
  constexpr double vacancy_reference = 1 / (gas_constant * to_kelvin(20));
  const Parameters& p = *parameters_;
  const double coldness = 1 / (gas_constant * temperature);  // [mol/J]
  const double solvus_slope = gas_constant * square(coldness);
  temperature_ = temperature;
  lattice_diffusivity_ = p.diffusion.factor * std::exp(-p.diffusion.energy * coldness);
  vacancy_diffusivity_ = p.diffusion.vacancy_diffusivity *
                         std::exp(-p.diffusion.vacancy_energy * (coldness - vacancy_reference));
  coarse_equilibrium_ = {p.coarse.solvus.factor * std::exp(-p.coarse.solvus.enthalpy * coldness),
                         p.coarse.solvus.enthalpy * solvus_slope};
  for (const std::size_t k : {precipitates, clusters}) {
    log_solubility_[k] = log_solvus_factor_[k] - (phase(k).solvus.enthalpy * coldness);
    barrier_[k] = cube(phase(k).nucleation_barrier * coldness);
    equilibria_[k] = {std::exp(log_solubility_[k]), phase(k).solvus.enthalpy * solvus_slope,
                      2 * phase(k).interface_energy * p.chemistry.molar_volume * coldness};
  }
}

}  // namespace remelt::wrought
