#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "remelt/core/composition.hpp"
#include "remelt/core/units.hpp"
#include "remelt/wrought/kinetics.hpp"
#include "remelt/wrought/parameters.hpp"

namespace remelt::wrought {

/// Mg and Si in solid solution [wt%].
struct Solute {
  double mg = 0;
  double si = 0;
};

/// Precipitates (beta'' and beta') and clusters in Al-Mg-Si, which share one composition.
class AlloyKinetics {
 public:
  static constexpr std::size_t precipitates = 0;
  static constexpr std::size_t clusters = 1;
  static constexpr std::array<PopulationScales, 2> scales{{
      {.smallest_radius = 1e-10,
       .resolution = 32,
       .error_weight = 1,
       .step_number = 1e20,
       .step_moment = 1e-16,
       .split_number = 1e18},
      {.smallest_radius = 1e-10,
       .resolution = 6,
       .error_weight = 0.35,
       .step_number = 1e23,
       .step_moment = 1e-13,
       .split_number = 1e22},
  }};

  /// The parameters must outlive this object.
  AlloyKinetics(const Parameters& parameters, const Composition& composition);

  /// What stays dissolved at this particle fraction.
  [[nodiscard]] Solute solute(double fraction) const {
    return {initial_.mg - (parameters_->chemistry.particle_magnesium * fraction),
            initial_.si - (parameters_->chemistry.particle_silicon * fraction)};
  }
  [[nodiscard]] double max_fraction() const { return max_fraction_; }

  /// With c = Mg^x Si^(1 - x): supply = -1 / (d ln c / df), and release = supply / c.
  [[nodiscard]] MatrixState matrix(double fraction) const {
    const Parameters::Chemistry& chemistry = parameters_->chemistry;
    const double x = chemistry.magnesium_share;
    const auto [mg, si] = solute(fraction);
    const double mg_drain = chemistry.particle_magnesium / mg;
    const double si_drain = chemistry.particle_silicon / si;
    const double log_solute = (x * std::log(mg)) + ((1 - x) * std::log(si));
    const double supply = 1 / ((x * mg_drain) + ((1 - x) * si_drain));
    const double supply_slope =
        -square(supply) * ((x * square(mg_drain)) + ((1 - x) * square(si_drain)));
    const double dilution = std::exp(-log_solute);
    return {supply, supply * dilution, supply_slope, (1 + supply_slope) * dilution, log_solute};
  }

  void set_conditions(double /*time*/, double temperature) {
    if (temperature != temperature_) set_temperature(temperature);
  }
  [[nodiscard]] const Equilibrium& equilibrium(std::size_t k) const { return equilibria_[k]; }
  [[nodiscard]] const Equilibrium& coarse_equilibrium() const { return coarse_equilibrium_; }

  /// Quenched-in vacancies carry solute to clusters until particles have trapped them.
  [[nodiscard]] Transport<2> transport(double fraction, double /*coarse_fraction*/) const {
    const double thermal =
        lattice_diffusivity_ *
        (1 + (dislocation_density_ / parameters_->dislocations.doubling_density));
    const double excess = vacancy_diffusivity_ * std::exp(-fraction * trapping_);
    return {{thermal, (parameters_->diffusion.cluster_share * thermal) + excess}, sink_ * thermal};
  }

  /// J = Kn D exp(-(A0 / R T)^3 / S^2), born just above the critical radius l / S.
  [[nodiscard]] Nucleation nucleation(std::size_t k, const MatrixState& matrix, double diffusivity,
                                      double /*number*/) const {
    const double supersaturation = matrix.log_solute - log_solubility_[k];
    if (supersaturation <= 0.02) return {};
    return {
        phase(k).nucleation_factor * diffusivity * std::exp(-barrier_[k] / square(supersaturation)),
        1.05 * equilibria_[k].capillary_length / supersaturation};
  }

  /// Recovery: d rho/dt = -k D rho^2.
  void elapse(double step) {
    dislocation_density_ /= 1 + (parameters_->dislocations.recovery * lattice_diffusivity_ * step *
                                 dislocation_density_);
  }
  [[nodiscard]] double dislocation_density() const { return dislocation_density_; }
  void set_dislocation_density(double density) { dislocation_density_ = density; }

 private:
  [[nodiscard]] const PhaseParameters& phase(std::size_t k) const {
    return k == precipitates ? parameters_->precipitates : parameters_->clusters;
  }
  void set_temperature(double temperature);

  const Parameters* parameters_;
  Solute initial_;
  double max_fraction_;
  double trapping_;  // per particle fraction
  double sink_;      // [1/m2]
  double log_coarse_factor_;
  double log_least_solute_;
  std::array<double, 2> log_solvus_factor_{};
  double dislocation_density_ = 0;  // from pre-strain [1/m2]

  double temperature_ = 0;
  double lattice_diffusivity_ = 0;
  double vacancy_diffusivity_ = 0;
  std::array<Equilibrium, 2> equilibria_;
  Equilibrium coarse_equilibrium_;
  std::array<double, 2> log_solubility_{};
  std::array<double, 2> barrier_{};
};

}  // namespace remelt::wrought
