#pragma once

#include "remelt/core/table.hpp"
#include "remelt/jobs/sdas_study_run.hpp"

namespace remelt::jobs::sdas_study {

// Of the learning.
[[nodiscard]] Table scores(const Study& study);
[[nodiscard]] Table chosen_settings(const Study& study);
[[nodiscard]] Table grid_scores(const Study& study);
[[nodiscard]] Table parity(const Study& study);
[[nodiscard]] Table error_histogram(const Study& study);
[[nodiscard]] Table importances(const Study& study);

// Of the design and the laws.
[[nodiscard]] Table points_table(const std::vector<Point>& points);
[[nodiscard]] Table baseline_curve(const Study& study);
[[nodiscard]] Table titanium_curve(const Study& study);
[[nodiscard]] Table variance_shares(const Study& study);
[[nodiscard]] Table element_sweeps(const Study& study);

}  // namespace remelt::jobs::sdas_study
