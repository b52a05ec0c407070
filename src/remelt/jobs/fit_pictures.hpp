#pragma once

#include "remelt/jobs/calibrate.hpp"

/// The tables that the reports of calibrate and parameters draw.
namespace remelt::jobs {

/// "fit": each measurement beside its predictions. Those after the built-in rows are the user's.
[[nodiscard]] Section fit_picture(std::span<const model::Observation> rows,
                                  std::size_t built_in_rows, const FitPredictions& predictions);

/// "parameters": each value beside the built-in one. For one that is fitted, both also as their
/// distance from the prior's median, in its standard deviations.
[[nodiscard]] Section parameter_picture(const wrought::Parameters& parameters);

}  // namespace remelt::jobs
