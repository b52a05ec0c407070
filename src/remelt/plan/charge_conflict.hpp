#pragma once

#include <string>

#include "remelt/plan/charge_solver.hpp"

namespace remelt::plan {

/// For an order that cannot be met at this many deviations: a set of limits that conflict, none of
/// them needlessly, and the least change of each that would do.
[[nodiscard]] std::string explain_conflict(ChargeSolver& solver, double deviations);

}  // namespace remelt::plan
