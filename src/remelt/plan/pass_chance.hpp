#pragma once

#include "remelt/model/strength_model.hpp"
#include "remelt/plan/specification.hpp"

namespace remelt::plan {

/// The chance that one tensile test meets all of these limits together, by the prediction's own
/// interval. It is smooth in the prediction, and 1 if there are no limits.
[[nodiscard]] double pass_chance(const model::StrengthModel& model,
                                 const model::StrengthPrediction& prediction,
                                 const StrengthLimits& limits);

/// The same for a given correlation, of at most 0.95 in size.
[[nodiscard]] double pass_chance(const model::StrengthPrediction& prediction,
                                 const StrengthLimits& limits, double correlation);

}  // namespace remelt::plan
