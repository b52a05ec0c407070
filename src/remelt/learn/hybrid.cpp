#include "remelt/learn/hybrid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "remelt/core/error.hpp"
#include "remelt/learn/blob.hpp"

namespace remelt::learn {

Method method_named(std::string_view name) {
  const auto* const found = std::ranges::find(method_names, name);
  if (found == method_names.end()) {
    throw InputError(fmt::format("there is no method '{}': choose from {}", name,
                                 fmt::join(method_names, ", ")));
  }
  return static_cast<Method>(found - method_names.begin());
}

Hybrid Hybrid::fit(const Dataset& data, const Control& control) {
  Hybrid hybrid;
  hybrid.trees_ = BoostedTrees::fit(data.features, data.targets, {}, control);
  hybrid.density_ = DensityWeight::fit(data.positions, data.position_floors);
  return hybrid;
}

Estimate Hybrid::predict(const Query& query, Method method) const {
  const double weight = density_.weight(query.position);
  if (method == Method::physics) return {query.physics, weight};
  const double trees = trees_.predict(query.features);
  return {method == Method::xgboost ? trees : std::lerp(query.physics, trees, weight), weight};
}

nlohmann::json Hybrid::to_json() const {
  return {{"trees", trees_.to_json()}, {"density", density_.to_json()}};
}

Hybrid Hybrid::from_json(const nlohmann::json& stored, const Query& shape) {
  Hybrid hybrid;
  hybrid.trees_ = BoostedTrees::from_json(read_member(stored, "trees"));
  hybrid.density_ = DensityWeight::from_json(read_member(stored, "density"));
  require_intact(hybrid.trees_.feature_count() == shape.features.size() &&
                     hybrid.density_.feature_count() == shape.position.size(),
                 "features");
  return hybrid;
}

}  // namespace remelt::learn
