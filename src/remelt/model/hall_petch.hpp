#pragma once

#include <cstddef>
#include <span>

#include "remelt/core/units.hpp"

namespace remelt::model {

/// strength = base + slope / sqrt(SDAS), in MPa and um, between the spacings that were tested.
struct HallPetch {
  double base = no_value;
  double slope = no_value;
  double finest = no_value;
  double coarsest = no_value;
  double reach = no_value;  ///< half the 90 % interval of a test at a known SDAS [MPa]

  /// no_value more than a quarter beyond the tested spacings.
  [[nodiscard]] double at(double sdas) const {
    return finest <= 1.25 * sdas && sdas <= 1.25 * coarsest ? base + (slope / std::sqrt(sdas))
                                                            : no_value;
  }
};

struct SpacedStrength {
  double sdas;
  double strength;
  std::size_t group;  ///< from 0; held out together
};

struct HallPetchFit {
  HallPetch relation;
  double base_error = no_value;  ///< standard errors
  double slope_error = no_value;
  double held_out_rmse = no_value;
  double mean_rmse = no_value;  ///< of the mean strength, held out likewise

  /// Whether finer arms are clearly stronger, and the relation predicts better than the mean.
  [[nodiscard]] bool is_sound() const {
    return relation.slope > 2 * slope_error && held_out_rmse < mean_rmse;
  }
};

/// Least squares. Under five tests determine nothing. Tests of a single group are held out singly.
[[nodiscard]] HallPetchFit fit_hall_petch(std::span<const SpacedStrength> tests);

}  // namespace remelt::model
