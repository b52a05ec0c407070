#include "remelt/learn/grid_search.hpp"

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/learn/booster.hpp"

namespace remelt::learn {
namespace {

constexpr std::size_t fold_count = 5;

// On a few hundred rows, a tree's cost is mostly the scan of its bins.
constexpr BoostingSettings plain{
    .subsample = 1, .colsample_bytree = 1, .alpha = 0, .lambda = 0, .gamma = 0, .max_bin = 64};

struct Rows {
  Matrix features;
  std::vector<double> targets;
};

/// The rows inside a fold, or those outside it.
Rows rows_of(const Matrix& features, std::span<const double> targets, std::size_t fold,
             bool inside) {
  std::vector<std::size_t> rows;
  Rows part;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    if ((row * fold_count / targets.size() == fold) != inside) continue;
    rows.push_back(row);
    part.targets.push_back(targets[row]);
  }
  part.features = take_rows(features, rows);
  return part;
}

/// Fewer trees are the first of more, so only the longest of each kind is fitted.
std::vector<BoostingSettings> longest_fits(const BoostingGrid& grid) {
  std::vector<BoostingSettings> fits;
  BoostingSettings settings = plain;
  settings.n_estimators = std::ranges::max(grid.n_estimators);
  for (const int depth : grid.max_depth) {
    for (const double rate : grid.learning_rate) {
      for (const double weight : grid.min_child_weight) {
        settings.max_depth = depth;
        settings.learning_rate = rate;
        settings.min_child_weight = weight;
        fits.push_back(settings);
      }
    }
  }
  return fits;
}

}  // namespace

std::vector<GridPoint> grid_search(const Matrix& features, std::span<const double> targets,
                                   const BoostingGrid& grid, const Control& control) {
  if (targets.size() < fold_count || features.rows() != std::ssize(targets)) {
    throw InputError("a grid search needs a row for each of its 5 folds, and a target for each");
  }
  if (grid.n_estimators.empty()) return {};
  const std::vector<BoostingSettings> fits = longest_fits(grid);
  Matrix errors(fits.size() * fold_count, grid.n_estimators.size());
  const auto score = [&](std::size_t job) {
    const Rows training = rows_of(features, targets, job % fold_count, false);
    const Rows held_out = rows_of(features, targets, job % fold_count, true);
    const Booster booster(training.features, training.targets, fits[job / fold_count],
                          control.silent());
    for (Eigen::Index stage = 0; stage < errors.cols(); ++stage) {
      const auto predicted = booster.predict(held_out.features, grid.n_estimators[stage]);
      errors(static_cast<Eigen::Index>(job), stage) =
          (as_vector(predicted) - as_vector(held_out.targets)).cwiseAbs().mean();
    }
  };
  parallel_for(errors.rows(), score, control, "Searching the grid");

  std::vector<GridPoint> points;
  for (std::size_t fit = 0; fit < fits.size(); ++fit) {
    for (Eigen::Index stage = 0; stage < errors.cols(); ++stage) {
      points.push_back({fits[fit], errors.col(stage).segment(fit * fold_count, fold_count).mean()});
      points.back().settings.n_estimators = grid.n_estimators[stage];
    }
  }
  std::ranges::stable_sort(points, {}, &GridPoint::mae);
  return points;
}

}  // namespace remelt::learn
