#include "remelt/learn/booster.hpp"

#include <fmt/format.h>
#include <xgboost/c_api.h>

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <numeric>
#include <string>
#include <utility>

#include "remelt/core/error.hpp"

namespace remelt::learn {
namespace {

using Handle = Booster::Handle;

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
Handle binned(const std::vector<float>& features, const std::vector<float>& targets, int bins) {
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
  const std::string options = fmt::format(R"({{"missing":NaN,"nthread":1,"max_bin":{}}})", bins);
  check(XGQuantileDMatrixCreateFromCallback(&batch, proxy.get(), nullptr, reset, next,
                                            options.c_str(), &handle));
  return {handle, XGDMatrixFree};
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

std::vector<float> to_floats(const Matrix& matrix) {
  return to_floats({matrix.data(), static_cast<std::size_t>(matrix.size())}, 0);
}

}  // namespace

Booster::Booster(const Matrix& features, std::span<const double> targets,
                 const BoostingSettings& settings, const Control& control)
    : feature_count_(features.cols()), handle_(nullptr, XGBoosterFree) {
  if (targets.empty() || features.rows() != std::ssize(targets) || feature_count_ == 0) {
    throw InputError("boosting needs at least one row, a target for each, and a feature");
  }
  base_ =
      std::accumulate(targets.begin(), targets.end(), 0.0) / static_cast<double>(targets.size());
  const Handle data = binned(to_floats(features), to_floats(targets, base_), settings.max_bin);
  DMatrixHandle matrix = data.get();
  BoosterHandle handle = nullptr;
  check(XGBoosterCreate(&matrix, 1, &handle));
  handle_.reset(handle);
  const auto set = [&](const char* name, auto value) {
    check(XGBoosterSetParam(handle, name, fmt::to_string(value).c_str()));
  };
  set("nthread", 1);
  set("objective", "reg:squarederror");
  set("tree_method", "hist");
  set("base_score", 0);
  set("max_bin", settings.max_bin);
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
}

nlohmann::json Booster::description() const {
  bst_ulong size = 0;
  const char* bytes = nullptr;
  check(XGBoosterSaveModelToBuffer(handle_.get(), R"({"format":"ubj"})", &size, &bytes));
  return nlohmann::json::from_ubjson(bytes, bytes + size);
}

std::vector<double> Booster::predict(const Matrix& features, int trees) const {
  const std::vector<float> inputs = to_floats(features);
  const std::string options =
      fmt::format(R"({{"type":0,"training":false,"iteration_begin":0,"iteration_end":{},)"
                  R"("strict_shape":false,"missing":NaN,"cache_id":0}})",
                  trees);
  const bst_ulong* shape = nullptr;
  bst_ulong dimensions = 0;
  const float* sums = nullptr;
  check(XGBoosterPredictFromDense(handle_.get(), array_interface(inputs, features.rows()).c_str(),
                                  options.c_str(), nullptr, &shape, &dimensions, &sums));
  std::vector<double> predicted(sums, sums + features.rows());
  for (double& value : predicted) value += base_;
  return predicted;
}

std::vector<double> Booster::importances() const {
  bst_ulong count = 0;
  const char** names = nullptr;  // "f0", "f1" and so on, of the features that were split
  bst_ulong dimensions = 0;
  const bst_ulong* shape = nullptr;
  const float* gains = nullptr;
  check(XGBoosterFeatureScore(handle_.get(), R"({"importance_type":"total_gain"})", &count, &names,
                              &dimensions, &shape, &gains));
  const double total = std::accumulate(gains, gains + count, 0.0);
  std::vector<double> shares(feature_count_);
  for (bst_ulong i = 0; i < count; ++i) shares.at(std::stoul(names[i] + 1)) = gains[i] / total;
  return shares;
}

}  // namespace remelt::learn
