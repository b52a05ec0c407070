#pragma once

#include "remelt/jobs/predict.hpp"

/// What the solver takes and gives for each heat, for those who build on it.
namespace remelt::jobs {

/// The corners of each heat's history, from the start of the quench: time_h, T_C and prestrain.
[[nodiscard]] Result thermal_histories(const HeatsInput& input, const Control& control = {});

/// The cohorts of precipitates and clusters at the end of each history, by rising radius.
[[nodiscard]] Result size_distributions(const HeatsInput& input, const model::StrengthModel& model,
                                        const PredictOptions& options = {},
                                        const Control& control = {});

}  // namespace remelt::jobs
