#pragma once

#include <optional>

#include "remelt/plan/charge_solver.hpp"

namespace remelt::plan {

/// A goal, and the solver's answer to it.
struct Attempt {
  Goal goal;
  Solution solution;
};

/// Moves the risk that a joint confidence allows to the limits where it gains most. Returns the
/// best attempt that reaches the confidence, if any does; the start need not. It stops where a step
/// changes less than this share of the objective.
[[nodiscard]] std::optional<Attempt> share_risk(ChargeSolver& solver, Attempt start,
                                                double tolerance);

}  // namespace remelt::plan
