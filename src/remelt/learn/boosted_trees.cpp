#include "remelt/learn/boosted_trees.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/learn/blob.hpp"
#include "remelt/learn/booster.hpp"

namespace remelt::learn {
namespace {

constexpr std::size_t most_features = 256;
constexpr int deepest = 10;

}  // namespace

BoostedTrees BoostedTrees::fit(const Matrix& features, std::span<const double> targets,
                               const BoostingSettings& settings, const Control& control) {
  BoostedTrees model;
  model.feature_count_ = features.cols();
  if (model.feature_count_ > most_features) {
    throw InputError(fmt::format("boosting takes at most {} features", most_features));
  }
  if (settings.n_estimators < 1 || settings.max_depth < 1 || settings.max_depth > deepest) {
    throw InputError(fmt::format("boosting needs at least one tree, of depth 1 to {}", deepest));
  }
  const Booster booster(features, targets, settings, control);
  model.depth_ = settings.max_depth;
  model.base_ = booster.base();

  const nlohmann::json trained = booster.description();
  const auto& trees = trained.at("learner").at("gradient_booster").at("model").at("trees");
  const std::size_t slots = trees.size() << model.depth_;
  model.split_features_.resize(slots);
  model.thresholds_.resize(slots);
  model.leaves_.resize(slots);
  for (std::size_t tree = 0; tree < trees.size(); ++tree) model.copy_node(trees[tree], 0, tree, 1);
  return model;
}

void BoostedTrees::copy_node(const nlohmann::json& source, std::size_t node, std::size_t tree,
                             std::size_t slot) {
  const std::size_t width = std::size_t{1} << depth_;
  const auto value = source.at("split_conditions").at(node).get<float>();  // or the leaf's value
  if (slot >= width) {
    leaves_[(tree * width) + slot - width] = value;
    return;
  }
  // A leaf above the full depth becomes both of its own children.
  std::size_t left = node;
  std::size_t right = node;
  if (const int child = source.at("left_children").at(node).get<int>(); child >= 0) {
    left = child;
    right = source.at("right_children").at(node).get<std::size_t>();
    split_features_[(tree * width) + slot] = source.at("split_indices").at(node).get<int>();
    thresholds_[(tree * width) + slot] = value;
  }
  copy_node(source, left, tree, 2 * slot);
  copy_node(source, right, tree, (2 * slot) + 1);
}

double BoostedTrees::predict(std::span<const double> features) const {
  if (features.size() != feature_count_) throw std::invalid_argument("wrong number of features");
  std::array<float, most_features> point;
  std::ranges::copy(features, point.begin());

  const auto sum_leaves = [&](auto depth) {
    const std::size_t width = std::size_t{1} << depth;
    double sum = base_;
    for (std::size_t first = 0; first < leaves_.size(); first += width) {
      const std::int32_t* feature = &split_features_[first];
      const float* threshold = &thresholds_[first];
      std::size_t slot = 1;
      for (std::size_t level = 0; level < depth; ++level) {
        slot = (2 * slot) + static_cast<std::size_t>(point[feature[slot]] >= threshold[slot]);
      }
      sum += leaves_[first + slot - width];
    }
    return sum;
  };
  // With the usual depth as a constant, the walk is unrolled.
  constexpr std::integral_constant<std::size_t, BoostingSettings{}.max_depth> usual_depth;
  return depth_ == usual_depth ? sum_leaves(usual_depth) : sum_leaves(depth_);
}

nlohmann::json BoostedTrees::to_json() const {
  return {{"feature_count", feature_count_},
          {"depth", depth_},
          {"base", base_},
          {"split_features", to_blob(split_features_)},
          {"thresholds", to_blob(thresholds_)},
          {"leaves", to_blob(leaves_)}};
}

BoostedTrees BoostedTrees::from_json(const nlohmann::json& stored) {
  BoostedTrees model;
  model.feature_count_ = read_count(stored, "feature_count");
  model.depth_ = read_count(stored, "depth");
  model.base_ = read_number(stored, "base");
  model.split_features_ = read_vector<std::int32_t>(stored, "split_features");
  model.thresholds_ = read_vector<float>(stored, "thresholds");
  model.leaves_ = read_vector<float>(stored, "leaves");

  const std::size_t slots = model.leaves_.size();
  const auto known = [&](std::int32_t feature) {
    return feature >= 0 && std::cmp_less(feature, model.feature_count_);
  };
  require_intact(model.feature_count_ <= most_features, "feature_count");
  require_intact(model.depth_ >= 1 && model.depth_ <= deepest, "depth");
  require_intact(slots > 0 && slots % (std::size_t{1} << model.depth_) == 0, "leaves");
  require_intact(model.thresholds_.size() == slots, "thresholds");
  require_intact(
      model.split_features_.size() == slots && std::ranges::all_of(model.split_features_, known),
      "split_features");
  return model;
}

}  // namespace remelt::learn
