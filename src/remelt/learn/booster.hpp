#pragma once

#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

#include "remelt/learn/boosted_trees.hpp"

namespace remelt::learn {

/// Trees as XGBoost holds them. For a model that is scored once and dropped, this saves the copy
/// into BoostedTrees.
class Booster {
 public:
  using Handle = std::unique_ptr<void, int (*)(void*)>;

  /// Least squares, on the calling thread alone. Features and targets must be finite.
  Booster(const Matrix& features, std::span<const double> targets, const BoostingSettings& settings,
          const Control& control = {});

  /// The mean target, to which the trees add.
  [[nodiscard]] double base() const { return base_; }
  /// The model in XGBoost's schema.
  [[nodiscard]] nlohmann::json description() const;
  /// For each of at least one row, from the first `trees` trees only.
  [[nodiscard]] std::vector<double> predict(const Matrix& features, int trees) const;
  /// Each feature's share of the squared error that all splits removed.
  [[nodiscard]] std::vector<double> importances() const;

 private:
  std::size_t feature_count_;
  double base_ = 0;
  Handle handle_;
};

}  // namespace remelt::learn
