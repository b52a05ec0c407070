#pragma once

#include "remelt/jobs/predict.hpp"

namespace remelt::jobs {

struct CurveOptions : PredictOptions {
  int points = 20;  ///< on each ramp and hold
};

/// Strength and microstructure of each heat through its history. The last row of a heat is its
/// prediction.
[[nodiscard]] Result ageing_curve(const HeatsInput& input, const model::StrengthModel& model,
                                  const CurveOptions& options = {}, const Control& control = {});

/// The tensile curve of each heat from yield to necking, scaled to the predicted Rp0.2 and Rm.
[[nodiscard]] Result stress_strain_curve(const HeatsInput& input, const model::StrengthModel& model,
                                         const CurveOptions& options = {},
                                         const Control& control = {});

}  // namespace remelt::jobs
