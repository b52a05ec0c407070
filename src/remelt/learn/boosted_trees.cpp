#include "remelt/learn/boosted_trees.hpp"

#include <fmt/format.h>
#include <xgboost/c_api.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <nlohmann/json.hpp>
#include <numeric>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/learn/blob.hpp"

namespace remelt::learn {
namespace {

constexpr std::size_t most_features = 256;
constexpr int deepest = 10;

using Handle = std::unique_ptr<void, int (*)(void*)>;

void check(int status) {
  if (status == 0) return;
  const std::string_view message = XGBGetLastError();  // A stack trace follows its first line.
  throw SolveError(fmt::format("XGBoost failed: {}", message.substr(0, message.find('\n'))));
}

/// NumPy's array interface to row-major floats, by which XGBoost takes arrays.
std::string array_interface(const std::vector<float>& values, std::size_t rows) {
  return fmt::format(R"({{"data":[{},true],"shape":[{},{}],"typestr":"<f4","version":3}})",
                     reinterpret_cast<std::uintptr_t>(values.data()), rows, values.size() / rows);
}

/// The training set, binned once. XGBoost pulls it through callbacks, here as a single batch.
Handle binned(const std::vector<float>& features, const std::vector<float>& targets) {
  DMatrixHandle handle = nullptr;
  check(XGProxyDMatrixCreate(&handle));
  const Handle proxy(handle, XGDMatrixFree);
  check(XGProxyDMatrixSetDataDense(handle, array_interface(features, targets.size()).c_str()));
  struct Batch {
    DMatrixHandle proxy;
    std::string targets;
    bool given = false;
  } batch{handle, array_interface(targets, targets.size())};
  const auto reset = [](DataIterHandle state) { static_cast<Batch*>(state)->given = false; };
  const auto next = [](DataIterHandle state) -> int {
    auto& [target, labels, given] = *static_cast<Batch*>(state);
    return !std::exchange(given, true) &&
           XGDMatrixSetInfoFromInterface(target, "label", labels.c_str()) == 0;
  };
  check(XGQuantileDMatrixCreateFromCallback(&batch, proxy.get(), nullptr, reset, next,
                                            R"({"missing":NaN,"nthread":1,"max_bin":256})",
                                            &handle));
  return {handle, XGDMatrixFree};
}

/// Trains from a base score of zero, and returns XGBoost's own description of the model.
nlohmann::json train(const Handle& data, const BoostingSettings& settings, const Control& control) {
  DMatrixHandle matrix = data.get();
  BoosterHandle handle = nullptr;
  check(XGBoosterCreate(&matrix, 1, &handle));
  const Handle booster(handle, XGBoosterFree);
  const auto set = [&](const char* name, auto value) {
    check(XGBoosterSetParam(handle, name, fmt::to_string(value).c_str()));
  };
  set("nthread", 1);
  set("objective", "reg:squarederror");
  set("tree_method", "hist");
  set("base_score", 0);
  set("max_depth", settings.max_depth);
  set("learning_rate", settings.learning_rate);
  set("subsample", settings.subsample);
  set("colsample_bytree", settings.colsample_bytree);
  set("alpha", settings.alpha);
  set("lambda", settings.lambda);
  set("gamma", settings.gamma);
  set("min_child_weight", settings.min_child_weight);
  set("seed", settings.seed);
  for (int round = 0; round < settings.n_estimators; ++round) {
    check(XGBoosterUpdateOneIter(handle, round, matrix));
    control.report("Growing trees", (round + 1.0) / settings.n_estimators);
  }
  bst_ulong size = 0;
  const char* bytes = nullptr;
  check(XGBoosterSaveModelToBuffer(handle, R"({"format":"ubj"})", &size, &bytes));
  return nlohmann::json::from_ubjson(bytes, bytes + size);
}

/// XGBoost works in single precision.
std::vector<float> to_floats(std::span<const double> values, double origin) {
  std::vector<float> floats;
  floats.reserve(values.size());
  for (const double value : values) {
    if (!(std::abs(value - origin) <= std::numeric_limits<float>::max())) {
      throw InputError("the training data hold a value that is missing or too large");
    }
    floats.push_back(static_cast<float>(value - origin));
  }
  return floats;
}

}  // namespace

BoostedTrees BoostedTrees::fit(const Matrix& features, std::span<const double> targets,
                               const BoostingSettings& settings, const Control& control) {
  BoostedTrees model;
  model.feature_count_ = features.cols();
  if (targets.empty() || features.rows() != std::ssize(targets) || model.feature_count_ == 0 ||
      model.feature_count_ > most_features) {
    throw InputError(fmt::format(
        "boosting needs at least one row, a target for each, and 1 to {} features", most_features));
  }
  if (settings.n_estimators < 1 || settings.max_depth < 1 || settings.max_depth > deepest) {
    throw InputError(fmt::format("boosting needs at least one tree, of depth 1 to {}", deepest));
  }
  model.depth_ = settings.max_depth;
  model.base_ =
      std::accumulate(targets.begin(), targets.end(), 0.0) / static_cast<double>(targets.size());

  const auto inputs = to_floats({features.data(), static_cast<std::size_t>(features.size())}, 0);
  const auto outputs = to_floats(targets, model.base_);
  const auto trained = train(binned(inputs, outputs), settings, control);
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
