#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "remelt/wrought/kinetics.hpp"
#include "remelt/wrought/population.hpp"

namespace remelt::wrought {

/// Particles born during one stage. On average they grow for half of it.
struct Newborn {
  double number = 0;      ///< [1/m3]
  double birth_size = 0;  ///< r^2 [m2]
  double enrichment = 0;  ///< E, in the middle of that growth

  [[nodiscard]] double radius(Growth growth) const {
    return std::sqrt(std::max(0.0, birth_size + ((growth.gain - (growth.loss * enrichment)) / 2)));
  }

  /// Adds these particles, so grown, to the totals of their population.
  [[nodiscard]] Moments joined(Moments moments, Growth growth) const {
    if (number == 0) return moments;
    const double grown = radius(growth);
    moments.fraction += sphere_volume * number * cube(grown);
    moments.radii += number * grown;
    moments.enriched_radii += number * grown * enrichment;
    return moments;
  }
};

/// A change that is linear in the matrix terms: forward supply - backward release.
struct Exchange {
  double forward = 0;
  double backward = 0;

  [[nodiscard]] Growth at(const MatrixState& matrix) const {
    return {forward * matrix.supply, backward * matrix.release};
  }
};

/// One stage of a step, from the old state, with all known but the state of the matrix.
template <std::size_t count>
struct Stage {
  double old_fraction = 0;
  double old_coarse_fraction = 0;
  double implicitness = 0;  ///< theta: the matrix is taken at f_old + theta (f_new - f_old)
  std::array<Exchange, count> growth;
  std::array<Newborn, count> newborn;
  Exchange coarse_growth;

  [[nodiscard]] double coarse_fraction(const MatrixState& matrix) const {
    const Growth change = coarse_growth.at(matrix);
    return std::max(0.0, old_coarse_fraction + change.gain - change.loss);
  }
};

/// Solute relaxes faster than particles coarsen, so it is implicit. Finds, by bracketed Newton
/// iteration from guess, the matrix that grows the particles to the fraction that leaves that
/// matrix. Gives nothing if the stage would take more solute than there is.
template <Kinetics K, std::size_t count>
[[nodiscard]] std::optional<MatrixState> balance_solute(const K& kinetics,
                                                        const Stage<count>& stage,
                                                        std::array<Population, count>& populations,
                                                        double guess, double tolerance) {
  constexpr int most_iterations = 40;
  const double most = kinetics.max_fraction();
  double low = 0;
  double high = most;
  double fraction = std::clamp(guess, 0.0, (stage.old_fraction + (3 * most)) / 4);
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    MatrixState matrix = kinetics.matrix(stage.old_fraction +
                                         (stage.implicitness * (fraction - stage.old_fraction)));
    double grown = stage.coarse_fraction(matrix);
    double forward = grown > 0 ? stage.coarse_growth.forward : 0;  // d grown / d supply
    double backward = grown > 0 ? stage.coarse_growth.backward : 0;
    for (std::size_t k = 0; k < count; ++k) {
      const Growth growth = stage.growth[k].at(matrix);
      const Moments old = populations[k].try_growth(growth);
      const Moments born = stage.newborn[k].joined({}, growth);
      grown += old.fraction + born.fraction;
      constexpr double volume_slope = 2 * std::numbers::pi;  // d(4/3 pi r^3)/d(r^2), over r
      forward += volume_slope * stage.growth[k].forward * (old.radii + (born.radii / 2));
      backward += volume_slope * stage.growth[k].backward *
                  (old.enriched_radii + (born.enriched_radii / 2));
    }
    const double slope = 1 + (stage.implicitness * ((backward * matrix.release_slope) -
                                                    (forward * matrix.supply_slope)));
    const double correction = (grown - fraction) / slope;
    if (square(correction) * slope < square(tolerance * (most - fraction))) {
      matrix.supply += stage.implicitness * correction * matrix.supply_slope;
      matrix.release += stage.implicitness * correction * matrix.release_slope;
      return matrix;
    }
    (correction > 0 ? low : high) = fraction;
    fraction += correction;
    const bool bracketed = low < fraction && fraction < high;
    if (!bracketed) fraction = (low + high) / 2;
  }
  return std::nullopt;
}

}  // namespace remelt::wrought
