#include "remelt/wrought/alloy_kinetics.hpp"

#include <algorithm>

namespace remelt::wrought {
namespace {

/// This much of the scarcer element stays dissolved, which keeps the matrix clear of the rounding
/// error in the particles' volume.
constexpr double undrainable_share = 3e-5;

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
            (parameters.coarse.dispersoid_sink * (composition.mn + (2 * composition.cr)))),
      log_coarse_factor_(std::log(parameters.coarse.solvus.factor)),
      log_least_solute_(matrix((1 - undrainable_share) * max_fraction_).log_solute) {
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
  const double log_stable =
      std::max(log_least_solute_, log_coarse_factor_ - (p.coarse.solvus.enthalpy * coldness));
  coarse_equilibrium_ = {std::exp(log_stable), p.coarse.solvus.enthalpy * solvus_slope};
  for (const std::size_t k : {precipitates, clusters}) {
    // A metastable phase is never less soluble than the stable one.
    log_solubility_[k] =
        std::max(log_stable, log_solvus_factor_[k] - (phase(k).solvus.enthalpy * coldness));
    barrier_[k] = cube(phase(k).nucleation_barrier * coldness);
    equilibria_[k] = {std::exp(log_solubility_[k]), phase(k).solvus.enthalpy * solvus_slope,
                      2 * phase(k).interface_energy * p.chemistry.molar_volume * coldness};
  }
}

}  // namespace remelt::wrought
