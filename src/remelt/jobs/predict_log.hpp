#pragma once

#include "remelt/io/logger.hpp"
#include "remelt/jobs/predict.hpp"

namespace remelt::jobs {

/// Rp0.2 and Rm of each heat at each metal probe of an oven's log, which takes the place of the
/// heat's ramp and ageing columns, and what more time at the soak temperature would add.
[[nodiscard]] Result predict_log(const HeatsInput& input, const io::Log& log,
                                 const model::StrengthModel& model,
                                 const PredictOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
