#include "remelt/wrought/alloy_kinetics.hpp"

#include <algorithm>

namespace remelt::wrought {
namespace {

/// This much of the scarcer element stays dissolved, which keeps the matrix clear of the rounding
/// error in the particles' volume.
constexpr double undrainable_share = 3e-5;

}  // namespace

AlloyKinetics::AlloyKinetics(const Parameters& parameters, const Composition& composition,
                             Solute dissolved)
    : parameters_(&parameters),
      initial_(dissolved),
      max_fraction_(std::min(initial_.mg / parameters.chemistry.particle_magnesium,
                             initial_.si / parameters.chemistry.particle_silicon)),
      trapping_(std::exp(-matrix(0).log_solute) / parameters.diffusion.vacancy_trapping),
      sink_(coarse_sink(parameters, composition)),
      maturing_(1 / square(parameters.sequence.maturing_radius *
                           (1 + (parameters.sequence.copper_stability * composition.cu)))),
      pipe_area_(1 / parameters.dislocations.doubling_density),
      log_coarse_solubility_(std::log(parameters.coarse.solvus.value)),
      log_least_solute_(matrix((1 - undrainable_share) * max_fraction_).log_solute) {
  for (std::size_t k = 0; k < phases; ++k) {
    log_reference_solubility_[k] = std::log(phase(k).solvus.value) -
                                   (parameters.chemistry.copper_driving_force * composition.cu);
  }
}

void AlloyKinetics::update(double temperature) {
  const Parameters& p = *parameters_;
  const double coldness = 1 / (gas_constant * temperature);  // [mol/J]
  const double solvus_slope = gas_constant * square(coldness);
  temperature_ = temperature;
  lattice_diffusivity_ = evaluate(p.diffusion.lattice, ageing_reference, temperature);
  cluster_excess_ = evaluate(p.diffusion.cluster_excess, storage_reference, temperature);
  precipitate_excess_ = evaluate(p.diffusion.precipitate_excess, preageing_reference, temperature);
  const double log_stable =
      std::max(log_least_solute_,
               log_coarse_solubility_ + warming(p.coarse.solvus, ageing_reference, temperature));
  coarse_equilibrium_ = {std::exp(log_stable), p.coarse.solvus.energy * solvus_slope};
  for (std::size_t k = 0; k < phases; ++k) {
    // A metastable phase is never less soluble than the stable one.
    log_solubility_[k] =
        std::max(log_stable, log_reference_solubility_[k] +
                                 warming(phase(k).solvus, ageing_reference, temperature));
    barrier_[k] = cube(phase(k).nucleation_barrier * coldness);
    equilibria_[k] = {std::exp(log_solubility_[k]), phase(k).solvus.energy * solvus_slope,
                      2 * phase(k).interface_energy * p.chemistry.molar_volume * coldness};
  }
  equilibria_[precipitates].maturing = maturing_;
  equilibria_[precipitates].mature_share =
      coarse_equilibrium_.solubility / equilibria_[precipitates].solubility;
}

}  // namespace remelt::wrought
