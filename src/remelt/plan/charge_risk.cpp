#include "remelt/plan/charge_risk.hpp"

#include <algorithm>
#include <numeric>

#include "remelt/plan/charge_chance.hpp"

namespace remelt::plan {
namespace {

constexpr int max_steps = 12;
constexpr double far = 5;  // deviations: a risk of 3e-7

/// Takes each limit's margin and deviation from this solution, for the solver to vary the margin.
/// Returns the sum of their risks.
double start_from(const ChargeSolver& solver, const Solution& solution, Goal& goal) {
  const Order& order = solver.problem().order;
  const double total = solver.problem().metal_kg(solution.charge) / solver.size();
  double risks = 0;
  for (std::size_t k = 0; k < order.limits.size(); ++k) {
    const double clearance = solution.readings[k].clearance(order.limits[k]);
    risks += chance_within(-clearance);
    goal.deviations[k] = std::clamp(clearance, deviations_for(order.confidence), far);
    goal.spreads[k] = std::isfinite(clearance) ? solution.readings[k].sd * total : 0;
  }
  return risks;
}

}  // namespace

std::optional<Attempt> share_risk(ChargeSolver& solver, Attempt start, double tolerance) {
  const ChargeProblem& problem = solver.problem();
  const double allowed = 1 - problem.order.confidence;
  auto& [goal, solution] = start;
  std::optional<Attempt> best;
  double lowest = unbounded;
  double previous = unbounded;
  double aim = 0.998;  // just inside the confidence
  for (int step = 0;; ++step) {
    const double risk = 1 - joint_chance(problem, solution.melt, solution.readings);
    const double risks = start_from(solver, solution, goal);
    // Limits that are missed together count once.
    goal.risk = aim * allowed * (solution.feasible && risk > 1e-6 ? risks / risk : 1);
    const double objective =
        std::transform_reduce(goal.per_kg.begin(), goal.per_kg.end(), solution.charge.begin(), 0.0);
    const bool reached = solution.feasible && risk <= allowed + 1e-7;
    if (reached && objective < lowest) {
      lowest = objective;
      best = start;
    }
    const bool settled = std::abs(objective - previous) <= tolerance * std::abs(objective);
    if (step == max_steps || (settled && (reached || !solution.feasible))) return best;
    if (settled || (!reached && step > max_steps / 2)) aim -= 0.004;
    previous = objective;
    solution = solver.solve(goal);
  }
}

}  // namespace remelt::plan
