#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>

#include "remelt/core/control.hpp"
#include "remelt/learn/interval_scale.hpp"

namespace remelt::learn {

/// Every method of predicting one quantity from a physics model and measurements, with intervals.
class Hybrid {
 public:
  /// Fits all of the trial's rows, at least one, and scales the intervals on its errors.
  [[nodiscard]] static Hybrid fit(const Trial& trial, const Control& control = {});
  /// Runs the trial first.
  [[nodiscard]] static Hybrid fit(const Dataset& data, const Control& control = {});
  /// Thread-safe.
  [[nodiscard]] Estimate predict(const Query& query, Method method) const;

  [[nodiscard]] nlohmann::json to_json() const;
  /// Throws InputError if the content is damaged or does not fit queries shaped like this one.
  [[nodiscard]] static Hybrid from_json(const nlohmann::json& stored, const Query& shape);

 private:
  Learners learners_;
  std::array<IntervalScale, methods.size()> scales_;
};

}  // namespace remelt::learn
