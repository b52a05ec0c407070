#pragma once

#include <vector>

#include "remelt/jobs/curve.hpp"

/// The tables that the reports of predict and curve draw. None grows with the number of heats.
namespace remelt::jobs {

/// "weakest": of all the predicted rows, the few that are least likely to pass or else weakest, in
/// that order.
[[nodiscard]] Section weakest_picture(const Result& predicted, const HeatsInput& input);

/// "ageing" and "tensile": the curves of the first few sound heats.
[[nodiscard]] std::vector<Section> curve_pictures(const HeatsInput& input,
                                                  const model::StrengthModel& model,
                                                  CurveOptions options,
                                                  const Control& control = {});

/// All of these, with each last hold carried on, and a trained model's map of the weight.
[[nodiscard]] std::vector<Section> prediction_pictures(const Result& predicted,
                                                       const HeatsInput& input,
                                                       const model::StrengthModel& model,
                                                       const PredictOptions& options,
                                                       const Control& control = {});

}  // namespace remelt::jobs
