#include "remelt/wrought/solution_treatment.hpp"

#include <algorithm>
#include <cmath>

namespace remelt::wrought {
namespace {

constexpr double silicide_mg_per_si = 2 * 24.305 / 28.085;  // by mass, from the atomic weights

/// The share of a content that dissolves, (1 + s^16)^(-1/16) at s = content / solubility. It
/// rounds off min(1, 1 / s): close to the solvus, the last particles dissolve too slowly.
double dissolving_share(double saturation) {
  return std::pow(1 + square(square(square(square(saturation)))), -1.0 / 16);
}

}  // namespace

Solute dissolved_solute(const Parameters& parameters, const Composition& alloy,
                        double temperature) {
  const double bound = parameters.chemistry.silicon_loss * (alloy.fe + alloy.mn + alloy.cr);
  Solute solute{alloy.mg, std::max(1e-4, alloy.si - bound)};

  const double product = square(solute.mg) * solute.si;
  const double silicide = evaluate(parameters.solution.silicide, solution_reference, temperature);
  const double target = product * cube(dissolving_share(std::cbrt(product) / silicide));
  // Mg^2 Si is convex in the Mg2Si removed, so Newton's method approaches from above.
  for (int iteration = 0; iteration < 50; ++iteration) {
    const double excess = (square(solute.mg) * solute.si) - target;
    if (excess <= 1e-9 * target) break;
    const double removed_si =
        excess / (solute.mg * ((2 * silicide_mg_per_si * solute.si) + solute.mg));
    solute = {solute.mg - (silicide_mg_per_si * removed_si), solute.si - removed_si};
  }
  solute.si *= dissolving_share(
      solute.si / evaluate(parameters.solution.silicon, solution_reference, temperature));
  return solute;
}

}  // namespace remelt::wrought
