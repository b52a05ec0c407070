#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "remelt/core/composition.hpp"
#include "remelt/wrought/microstructure.hpp"
#include "remelt/wrought/parameters.hpp"

namespace remelt::wrought {

/// What each mechanism adds to the yield strength at room temperature [MPa]. They sum to Rp0.2:
/// obstacles that combine in quadrature share their total in proportion to their squares.
struct YieldStrength {
  double intrinsic = 0;
  double solid_solution = 0;
  double dispersoids = 0;
  double precipitates = 0;
  double clusters = 0;
  double dislocations = 0;

  [[nodiscard]] double total() const {
    return intrinsic + solid_solution + dispersoids + precipitates + clusters + dislocations;
  }
};

inline constexpr std::array<std::pair<std::string_view, double YieldStrength::*>, 6> mechanisms{{
    {"intrinsic", &YieldStrength::intrinsic},
    {"solid_solution", &YieldStrength::solid_solution},
    {"dispersoids", &YieldStrength::dispersoids},
    {"precipitates", &YieldStrength::precipitates},
    {"clusters", &YieldStrength::clusters},
    {"dislocations", &YieldStrength::dislocations},
}};

[[nodiscard]] YieldStrength yield_strength(const Parameters& parameters, const Composition& alloy,
                                           const Microstructure& structure);

/// H = alpha M G b: a dislocation density rho adds H sqrt(rho) [MPa m].
[[nodiscard]] inline double forest_coefficient(const Parameters& parameters) {
  return parameters.hardening.forest_strength * parameters.yield.taylor_factor *
         parameters.yield.shear_modulus * parameters.yield.burgers_vector;
}

/// Vickers hardness from Rp0.2 [MPa].
[[nodiscard]] inline double vickers_hardness(const Parameters& parameters, double yield) {
  return (parameters.hardness.slope * yield) + parameters.hardness.offset;
}

}  // namespace remelt::wrought
