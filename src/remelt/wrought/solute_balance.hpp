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

  [[nodiscard]] double grown_size(Growth growth) const {
    return std::max(0.0, birth_size + (growth.net(enrichment) / 2));
  }
  /// As Population::try_growth.
  [[nodiscard]] Trial try_growth(Growth growth, Growth slope) const {
    if (number == 0) return {};
    const double size = grown_size(growth);
    const double weight = sphere_volume * number * std::sqrt(size);
    return {weight * size, weight * (0.75 * slope.net(enrichment))};
  }
};

/// A change that is linear in the matrix terms: forward supply - backward release.
struct Exchange {
  double forward = 0;
  double backward = 0;

  [[nodiscard]] Growth at(const MatrixState& matrix) const {
    return {forward * matrix.supply, backward * matrix.release};
  }
  /// d/df
  [[nodiscard]] Growth slope_at(const MatrixState& matrix) const {
    return {forward * matrix.supply_slope, backward * matrix.release_slope};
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
    return std::max(0.0, old_coarse_fraction + coarse_growth.at(matrix).net());
  }
};

/// The matrix in which a stage takes place, and the fractions at which it ends.
struct Balance {
  MatrixState matrix;
  double fraction = 0;
  double coarse_fraction = 0;
};

/// Solute relaxes faster than particles coarsen, so it is implicit. Finds, by bracketed Newton
/// iteration from guess, the matrix that grows the particles to the fraction that leaves that
/// matrix. Gives nothing if the stage would take more solute than there is.
template <Kinetics K, std::size_t count>
[[nodiscard]] std::optional<Balance> balance_solute(const K& kinetics, const Stage<count>& stage,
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
    const double coarse = stage.coarse_fraction(matrix);
    Trial grown{coarse, coarse > 0 ? stage.coarse_growth.slope_at(matrix).net() : 0};
    for (std::size_t k = 0; k < count; ++k) {
      const Growth growth = stage.growth[k].at(matrix);
      const Growth growth_slope = stage.growth[k].slope_at(matrix);
      grown += populations[k].try_growth(growth, growth_slope);
      grown += stage.newborn[k].try_growth(growth, growth_slope);
    }
    const double slope = 1 - (stage.implicitness * grown.slope);
    const double correction = (grown.fraction - fraction) / slope;
    const double allowed = tolerance * (most - fraction);
    if (square(correction) * std::max(slope, 1.0) < square(allowed)) {
      matrix.supply += stage.implicitness * matrix.supply_slope * correction;
      matrix.release += stage.implicitness * matrix.release_slope * correction;
      const Balance balance{matrix, std::max(0.0, fraction + correction),
                            stage.coarse_fraction(matrix)};
      // Where no coarse particles are left, the slope knows nothing of how fast they come back.
      if (coarse > 0 || balance.coarse_fraction < allowed) return balance;
    }
    (correction > 0 ? low : high) = fraction;
    fraction += correction;
    const bool bracketed = low < fraction && fraction < high;
    if (!bracketed) fraction = (low + high) / 2;
  }
  return std::nullopt;
}

}  // namespace remelt::wrought
