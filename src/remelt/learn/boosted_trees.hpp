#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/learn/matrix.hpp"

namespace remelt::learn {

/// XGBoost's parameters, under its names. The defaults are Table 1 of the hybrid strength paper.
struct BoostingSettings {
  int n_estimators = 500;
  int max_depth = 4;  ///< 1 to 10
  double learning_rate = 0.08;
  double subsample = 0.8;
  double colsample_bytree = 0.5;
  double alpha = 0.1;
  double lambda = 0.9;
  double gamma = 0.01;
  double min_child_weight = 1;
  int seed = 0;
  int max_bin = 256;  ///< XGBoost's own default
};

/// Gradient-boosted regression trees: trained by XGBoost, then stored and evaluated without it.
class BoostedTrees {
 public:
  /// Least squares, on the calling thread alone. Features and targets must be finite.
  [[nodiscard]] static BoostedTrees fit(const Matrix& features, std::span<const double> targets,
                                        const BoostingSettings& settings = {},
                                        const Control& control = {});

  /// Thread-safe, and allocates nothing. Takes feature_count() values.
  [[nodiscard]] double predict(std::span<const double> features) const;
  [[nodiscard]] std::size_t feature_count() const { return feature_count_; }

  [[nodiscard]] nlohmann::json to_json() const;
  /// Throws InputError if the content is damaged.
  [[nodiscard]] static BoostedTrees from_json(const nlohmann::json& stored);

 private:
  /// Copies node `node` of one of XGBoost's trees, and all below it, to `slot` of tree `tree`.
  void copy_node(const nlohmann::json& source, std::size_t node, std::size_t tree,
                 std::size_t slot);

  std::size_t feature_count_ = 0;
  std::size_t depth_ = 1;
  double base_ = 0;
  // Every tree is padded to full depth and has 2^depth entries in each array. The root is slot 1,
  // the children of slot n are 2n and 2n + 1, and slot 2^depth + i is leaf i.
  std::vector<std::int32_t> split_features_;
  std::vector<float> thresholds_;
  std::vector<float> leaves_;
};

}  // namespace remelt::learn
