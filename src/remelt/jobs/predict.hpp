#pragma once

#include "remelt/core/control.hpp"
#include "remelt/jobs/heat_specs.hpp"
#include "remelt/jobs/heats_input.hpp"

namespace remelt::jobs {

struct PredictOptions {
  std::optional<learn::Method> method;  ///< by default the model's own
  wrought::Accuracy accuracy;
  SpecOptions spec;
};

/// Rp0.2 and Rm of each heat, after the heat's own columns, and the verdict on any spec.
[[nodiscard]] Result predict(const HeatsInput& input, const model::StrengthModel& model,
                             const PredictOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
