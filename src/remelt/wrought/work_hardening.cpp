#include "remelt/wrought/work_hardening.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>

#include "remelt/wrought/yield_strength.hpp"

namespace remelt::wrought {
namespace {

/// Solute slows dynamic recovery; that in clusters counts as dissolved.
double saturation_stress(const Parameters& parameters, const Composition& alloy,
                         const Microstructure& structure) {
  const double clustered = structure.clusters.moments.fraction;
  const double mg = structure.solute.mg + (parameters.chemistry.particle_magnesium * clustered);
  const double si = structure.solute.si + (parameters.chemistry.particle_silicon * clustered);
  const Parameters::Hardening& hardening = parameters.hardening;
  const double equivalent = mg + (0.5 * si) + (hardening.copper_weight * alloy.cu);
  return hardening.base_saturation + (hardening.solute_saturation * std::pow(equivalent, 0.75));
}

/// 1 / lambda = sum 8 N r^2 z^5 / (1 + z^5): only particles that are bypassed store loops [1/m].
double inverse_slip_distance(const PhaseParameters& phase, const Particles& particles) {
  const double per_radius = 1 / phase.bypass_radius;
  double sum = 0;
  for (const auto [number, radius] : particles.cohorts) {
    const double z5 = cube(radius * per_radius) * square(radius * per_radius);
    sum += 8 * number * square(radius) * z5 / (1 + z5);
  }
  return sum;
}

}  // namespace

WorkHardening::WorkHardening(const Parameters& parameters, const Composition& alloy,
                             const Microstructure& structure)
    : forest_coefficient_(forest_coefficient(parameters)),
      forest_stress_(forest_coefficient_ * std::sqrt(structure.dislocation_density)),
      loop_square_(square(forest_coefficient_) * parameters.hardening.loop_storage *
                   inverse_slip_distance(parameters.precipitates, structure.precipitates)),
      loop_rate_(1 / parameters.hardening.loop_strain) {
  const double saturation = saturation_stress(parameters, alloy, structure);
  forest_room_ = std::max(0.0, saturation - forest_stress_);
  forest_rate_ = parameters.hardening.storage * forest_coefficient_ / (2 * saturation);
}

double WorkHardening::forest_gain(double strain) const {
  return forest_room_ * (1 - std::exp(-forest_rate_ * strain));
}

double WorkHardening::stress(double strain) const {
  return std::sqrt(square(forest_gain(strain)) +
                   (loop_square_ * (1 - std::exp(-loop_rate_ * strain))));
}

double WorkHardening::dislocation_density(double strain) const {
  return square((forest_stress_ + forest_gain(strain)) / forest_coefficient_);
}

WorkHardening::Necking WorkHardening::necking(double yield) const {
  constexpr double largest_strain = 0.5;
  constexpr int strain_bits = 14;
  const auto [strain, negated] = boost::math::tools::brent_find_minima(
      [&](double e) { return -(yield + stress(e)) * std::exp(-e); }, 0.0, largest_strain,
      strain_bits);
  return -negated > yield ? Necking{strain, -negated} : Necking{0, yield};
}

}  // namespace remelt::wrought
