#pragma once

#include "remelt/jobs/predict.hpp"

namespace remelt::jobs {

/// The table of predict, with the MPa from each mechanism and from the learned correction. With a
/// trained model it names the nearest tests, and for two heats it splits the gap between them.
[[nodiscard]] Result explain(const HeatsInput& input, const model::StrengthModel& model,
                             const PredictOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
