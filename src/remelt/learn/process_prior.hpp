#pragma once

#include <Eigen/Core>
#include <algorithm>

#include "remelt/core/control.hpp"
#include "remelt/core/units.hpp"
#include "remelt/learn/conditions.hpp"

namespace remelt::learn {

/// The Matern 5/2 correlation at these squared distances, in length scales.
[[nodiscard]] Eigen::ArrayXd matern(const Eigen::ArrayXd& squares);

/// Heavy tails: the variance to add to a residual that lies beyond 2.5 standard deviations, which
/// brings it back to that many. The farther out it lies, the less it then pulls.
[[nodiscard]] inline double outlier_variance(double residual, double variance) {
  return std::max(square(residual / 2.5) - variance, 0.0);
}

/// The variances of the calibrated model's terms, in scales squared, and its length scales.
struct ProcessPrior {
  Eigen::VectorXd basis_deviations;
  Eigen::VectorXd inverse_lengths;
  double process = 0;
  double group = 0;
  double relative_noise = 0;
  double level_noise = 0;    ///< times Conditions::level_shares
  Eigen::VectorXd outliers;  ///< the outlier_variance of each condition that was looked at

  /// Maximises the marginal likelihood of a sample of the conditions, under log-normal priors.
  [[nodiscard]] static ProcessPrior learn(const Conditions& conditions, const Control& control);
};

}  // namespace remelt::learn
