#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/learn/boosted_trees.hpp"
#include "remelt/learn/calibration.hpp"
#include "remelt/learn/density_weight.hpp"
#include "remelt/learn/estimate.hpp"
#include "remelt/learn/method.hpp"

namespace remelt::learn {

/// A physics model and boosted trees side by side: blend = c trees + (1 - c) physics.
class Hybrid {
 public:
  [[nodiscard]] static Hybrid fit(const Dataset& data, const Control& control = {});
  [[nodiscard]] Estimate predict(const Query& query, Method method) const;

  [[nodiscard]] nlohmann::json to_json() const;
  /// Throws InputError if the content is damaged or does not fit queries shaped like this one.
  [[nodiscard]] static Hybrid from_json(const nlohmann::json& stored, const Query& shape);

 private:
  BoostedTrees trees_;
  DensityWeight density_;
  Calibration calibration_;
};

}  // namespace remelt::learn
