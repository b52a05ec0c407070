#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "remelt/core/composition.hpp"
#include "remelt/core/units.hpp"
#include "remelt/wrought/kinetics.hpp"
#include "remelt/wrought/parameters.hpp"
#include "remelt/wrought/solution_treatment.hpp"

namespace remelt::wrought {

/// kq: how strongly grain boundaries and dispersoids gather solute into coarse particles [1/m2].
[[nodiscard]] inline double coarse_sink(const Parameters& parameters, const Composition& alloy) {
  return parameters.coarse.sink + (parameters.coarse.dispersoid_sink * (alloy.mn + (2 * alloy.cr)));
}

/// Precipitates (beta'' and its successors) and clusters in Al-Mg-Si, which share one composition.
class AlloyKinetics {
 public:
  enum Phase : std::size_t { precipitates, clusters, phases };
  static constexpr std::array<PopulationScales, phases> scales{{
      {.smallest_radius = 1e-10,
       .resolution = 28,
       .error_weight = 1,
       .step_number = 1e20,
       .step_moment = 1e-16,
       .split_number = 1e18},
      {.smallest_radius = 1e-10,
       .resolution = 12,
       .error_weight = 0.35,
       .step_number = 1e23,
       .step_moment = 1e-13,
       .split_number = 1e22},
  }};

  /// The parameters must outlive this object.
  AlloyKinetics(const Parameters& parameters, const Composition& composition, Solute dissolved);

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
    const double mg_drain = chemistry.particle_magnesium * si;  // both times Mg Si
    const double si_drain = chemistry.particle_silicon * mg;
    const double per_drain = 1 / ((x * mg_drain) + ((1 - x) * si_drain));
    const double supply_slope =
        -square(per_drain) * ((x * square(mg_drain)) + ((1 - x) * square(si_drain)));
    const double log_solute = (x * quick_log(mg)) + ((1 - x) * quick_log(si));
    const double dilution = quick_exp(-log_solute);
    const double supply = mg * si * per_drain;
    return {supply, supply * dilution, supply_slope, (1 + supply_slope) * dilution, log_solute};
  }

  void set_temperature(double temperature) {
    if (temperature != temperature_) update(temperature);
  }
  [[nodiscard]] const Equilibrium& equilibrium(std::size_t k) const { return equilibria_[k]; }
  [[nodiscard]] const Equilibrium& coarse_equilibrium() const { return coarse_equilibrium_; }

  /// Quenched-in vacancies speed both populations until particles have trapped them.
  [[nodiscard]] Transport<phases> transport(double fraction) const {
    const double thermal = lattice_diffusivity_ * (1 + (dislocation_density_ * pipe_area_));
    const double free_vacancies = quick_exp(-fraction * trapping_);
    return {{thermal + (precipitate_excess_ * free_vacancies),
             (parameters_->diffusion.cluster_share * thermal) + (cluster_excess_ * free_vacancies)},
            sink_ * thermal};
  }

  /// J = Kn D exp(-(A0 / R T)^3 / S^2), born just above the critical radius l / S. Precipitates
  /// also incubate, by exp(-L^2 / integral of D S^2 dt), and are no smaller than their site.
  [[nodiscard]] Nucleation nucleation(std::size_t k, const MatrixState& matrix,
                                      const PopulationState& state) const {
    const double supersaturation = matrix.log_solute - log_solubility_[k];
    if (supersaturation <= 0.02) return {};
    const double incubation = state.diffusivity * square(supersaturation);
    double barrier = barrier_[k] / square(supersaturation);
    double radius = 1.05 * equilibria_[k].capillary_length / supersaturation;
    if (k == precipitates) {
      barrier += square(parameters_->sequence.incubation_length) /
                 (state.incubated + (incubation * state.elapsed));
      radius = std::max(radius, site_radius(state.number));
    }
    return {phase(k).nucleation_factor * state.diffusivity * quick_exp(-barrier), radius,
            incubation};
  }

  /// Recovery: d rho/dt = -k D rho^2.
  void elapse(double step) {
    dislocation_density_ /= 1 + (parameters_->dislocations.recovery * lattice_diffusivity_ * step *
                                 dislocation_density_);
  }
  [[nodiscard]] double dislocation_density() const { return dislocation_density_; }
  void set_dislocation_density(double density) { dislocation_density_ = density; }

 private:
  /// In single precision, as the cohorts are.
  static double quick_log(double x) { return std::log(static_cast<float>(x)); }
  static double quick_exp(double x) { return std::exp(static_cast<float>(x)); }

  [[nodiscard]] const PhaseParameters& phase(std::size_t k) const {
    return k == precipitates ? parameters_->precipitates : parameters_->clusters;
  }
  /// The best sites are taken first, and their nuclei start largest. That gives the sizes the
  /// upper tail that real ones have; with a sharp edge, coarsening sets in with a jolt.
  [[nodiscard]] double site_radius(double number) const {
    constexpr double ordinary_sites = 3e22;  // [1/m3]
    constexpr double best_sites = 2e20;
    const Parameters::Sequence& sites = parameters_->sequence;
    return sites.nucleus_radius *
           std::sqrt(1 +
                     (sites.site_spread * quick_log(1 + (ordinary_sites / (number + best_sites)))));
  }
  void update(double temperature);

  const Parameters* parameters_;
  Solute initial_;
  double max_fraction_;
  double trapping_;   // per particle fraction
  double sink_;       // [1/m2]
  double maturing_;   // 1 / rt^2 [1/m2]
  double pipe_area_;  // 1 / rho_D [m2]
  double log_coarse_solubility_;
  double log_least_solute_;
  std::array<double, phases> log_reference_solubility_{};
  double dislocation_density_ = 0;  // from pre-strain [1/m2]

  double temperature_ = 0;
  double lattice_diffusivity_ = 0;
  double cluster_excess_ = 0;
  double precipitate_excess_ = 0;
  std::array<Equilibrium, phases> equilibria_;
  Equilibrium coarse_equilibrium_;
  std::array<double, phases> log_solubility_{};
  std::array<double, phases> barrier_{};
};

}  // namespace remelt::wrought
