#include "remelt/learn/hybrid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "remelt/core/error.hpp"
#include "remelt/learn/blob.hpp"

namespace remelt::learn {

Hybrid Hybrid::fit(const Dataset& data, const Control& control) {
  Hybrid hybrid;
  hybrid.trees_ = BoostedTrees::fit(data.features, data.targets, {}, control);
  hybrid.density_ = DensityWeight::fit(data.positions, data.position_floors);
  hybrid.calibration_ = Calibration::fit(data, control);
  return hybrid;
}

Estimate Hybrid::predict(const Query& query, Method method) const {
  const double weight = density_.weight(query.position);
  const double trees = trees_.predict(query.features);
  const std::array values{query.physics, trees, std::lerp(query.physics, trees, weight),
                          calibration_.predict(query).value};
  return {values[index_of(method)], query.scatter, query.scatter, weight};
}

nlohmann::json Hybrid::to_json() const {
  return {{"trees", trees_.to_json()},
          {"density", density_.to_json()},
          {"calibration", calibration_.to_json()}};
}

Hybrid Hybrid::from_json(const nlohmann::json& stored, const Query& shape) {
  Hybrid hybrid;
  hybrid.trees_ = BoostedTrees::from_json(read_member(stored, "trees"));
  hybrid.density_ = DensityWeight::from_json(read_member(stored, "density"));
  hybrid.calibration_ = Calibration::from_json(read_member(stored, "calibration"), shape);
  require_intact(hybrid.trees_.feature_count() == shape.features.size() &&
                     hybrid.density_.feature_count() == shape.position.size(),
                 "features");
  return hybrid;
}

}  // namespace remelt::learn
