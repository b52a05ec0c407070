#include "remelt/wrought/yield_strength.hpp"

#include <cmath>

namespace remelt::wrought {
namespace {

/// sigma = 2 beta M G b sqrt(sum 2 N r z^3 / sqrt(1 + z^5)), z = r / rc: Friedel's law for small
/// particles, while large ones keep a factor sqrt(z) for the lengthening of needles.
double particle_strength(const Parameters::Yield& yield, const PhaseParameters& phase,
                         const Particles& particles) {
  const double per_radius = 1 / phase.bypass_radius;
  double obstacles = 0;  // [1/m2]
  for (const auto [number, radius] : particles.cohorts) {
    const double z = radius * per_radius;
    obstacles += 2 * number * radius * cube(z) / std::sqrt(1 + (cube(z) * square(z)));
  }
  return 2 * yield.line_tension * yield.taylor_factor * yield.shear_modulus * yield.burgers_vector *
         std::sqrt(obstacles);
}

double two_thirds_power(double content) { return std::cbrt(square(content)); }

}  // namespace

YieldStrength yield_strength(const Parameters& parameters, const Composition& alloy,
                             const Microstructure& structure) {
  const Parameters::Yield& yield = parameters.yield;
  const double precipitates =
      (1 + (yield.copper_boost * alloy.cu)) *
      particle_strength(yield, parameters.precipitates, structure.precipitates);
  const double clusters = particle_strength(yield, parameters.clusters, structure.clusters);
  const double forest = forest_coefficient(parameters) * std::sqrt(structure.dislocation_density);
  // Forest dislocations add linearly to clusters, as they do along the flow curve.
  const double weak = clusters + forest;
  const double combined = std::sqrt(square(precipitates) + square(weak));
  const double share = combined > 0 ? 1 / combined : 0;
  return {.intrinsic = yield.intrinsic,
          .solid_solution = (yield.magnesium * two_thirds_power(structure.solute.mg)) +
                            (yield.silicon * two_thirds_power(structure.solute.si)) +
                            (yield.copper * two_thirds_power(alloy.cu)),
          .dispersoids = yield.dispersoids * (alloy.mn + alloy.cr),
          .precipitates = square(precipitates) * share,
          .clusters = clusters * weak * share,
          .dislocations = forest * weak * share};
}

}  // namespace remelt::wrought
