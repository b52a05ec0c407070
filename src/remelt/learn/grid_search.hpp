#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "remelt/learn/boosted_trees.hpp"

namespace remelt::learn {

/// Every combination of these values is tried. The defaults are the SDAS paper's 81, with
/// min_child_weight for its minimum split.
struct BoostingGrid {
  std::vector<int> n_estimators{100, 300, 500};
  std::vector<int> max_depth{3, 4, 5};
  std::vector<double> learning_rate{0.01, 0.05, 0.1};
  std::vector<double> min_child_weight{2, 5, 10};
};

struct GridPoint {
  BoostingSettings settings;
  double mae = 0;  ///< on the held-out rows, averaged over the folds
};

/// Scores plain gradient boosting, with no subsampling or penalties, by 5-fold cross-validation.
/// Each fold is a run of consecutive rows. The best point comes first.
[[nodiscard]] std::vector<GridPoint> grid_search(const Matrix& features,
                                                 std::span<const double> targets,
                                                 const BoostingGrid& grid = {},
                                                 const Control& control = {});

}  // namespace remelt::learn
