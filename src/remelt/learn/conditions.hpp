#pragma once

#include <Eigen/Core>
#include <vector>

#include "remelt/learn/dataset.hpp"

namespace remelt::learn {

/// The rows from `first` on that share a group.
struct Run {
  Eigen::Index first = 0;
  Eigen::Index count = 0;
};

/// A dataset with its replicates collapsed, group by group, and each row divided by its scale.
struct Conditions {
  Eigen::VectorXd departures;  ///< the mean measurement, stray ones clipped, less the physics
  Matrix basis;
  Matrix coordinates;
  Eigen::VectorXd level_shares;      ///< (mean_scale / scale)^2: a variance that ignores the scale
  Eigen::VectorXd repeat_variances;  ///< what the scatter of replicates leaves in their mean
  std::vector<Run> groups;
  double mean_scale = 1;
  double repeat_variance = 0;  ///< between replicates, in the measurements' unit squared
  double repeat_evidence = 0;  ///< how well that is known, from 0 to 1; it is discounted by this

  /// Needs at least one row.
  [[nodiscard]] static Conditions of(const Dataset& unsorted);
  [[nodiscard]] Eigen::Index size() const { return departures.size(); }
};

}  // namespace remelt::learn
