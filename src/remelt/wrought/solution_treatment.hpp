#pragma once

#include "remelt/core/composition.hpp"
#include "remelt/wrought/parameters.hpp"

namespace remelt::wrought {

/// Mg and Si in solid solution [wt%].
struct Solute {
  double mg = 0;
  double si = 0;
};

/// What a solution treatment at this temperature [K] dissolves: the alloy, less the Si that Fe, Mn
/// and Cr bind, and less the Mg2Si and Si that lie beyond their solvus.
[[nodiscard]] Solute dissolved_solute(const Parameters& parameters, const Composition& alloy,
                                      double temperature);

}  // namespace remelt::wrought
