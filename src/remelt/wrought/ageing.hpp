#pragma once

#include <span>
#include <vector>

#include "remelt/wrought/accuracy.hpp"
#include "remelt/wrought/heat.hpp"
#include "remelt/wrought/microstructure.hpp"
#include "remelt/wrought/parameters.hpp"
#include "remelt/wrought/yield_strength.hpp"

namespace remelt::wrought {

/// The microstructure at the end of the history. Throws SolveError if the solver does not finish.
[[nodiscard]] Microstructure age(const Parameters& parameters, const Heat& heat,
                                 const Accuracy& accuracy = {});

/// The microstructure at each of these ascending times within the history [s], in one solve.
/// Each is the one that a history ending there would give.
[[nodiscard]] std::vector<Microstructure> age(const Parameters& parameters, const Heat& heat,
                                              std::span<const double> times,
                                              const Accuracy& accuracy = {});

/// Properties at room temperature.
struct Strength {
  YieldStrength contributions;
  double yield = 0;     ///< Rp0.2 [MPa]
  double tensile = 0;   ///< Rm [MPa]
  double hardness = 0;  ///< [HV]
};

[[nodiscard]] Strength strength(const Parameters& parameters, const Composition& alloy,
                                const Microstructure& structure);

/// The strength at the end of the history.
[[nodiscard]] Strength strength(const Parameters& parameters, const Heat& heat,
                                const Accuracy& accuracy = {});

}  // namespace remelt::wrought
