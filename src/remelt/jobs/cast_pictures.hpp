#pragma once

#include <vector>

#include "remelt/jobs/cast_tables.hpp"
#include "remelt/model/cooling_curve.hpp"

namespace remelt::jobs {

/// The casting's surface and slices, and as "coarsest" the SDAS of its slowest cell.
[[nodiscard]] std::vector<Section> cast_pictures(const SolvedCase& run);

/// "measured": a thermocouple's readings, thinned to 2,000, on a clock that starts at `zero` [s].
[[nodiscard]] Section measured_picture(const model::CoolingCurve& curve, double zero = 0);

}  // namespace remelt::jobs
