#include "remelt/plan/charge.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/plan/charge_chance.hpp"
#include "remelt/plan/charge_conflict.hpp"
#include "remelt/plan/charge_risk.hpp"

namespace remelt::plan {
namespace {

constexpr double tie_break = 1e-4;  // the weight of cost beside another objective
constexpr int trade_off_steps = 8;

double burden(const Lot& lot, Objective objective) {
  if (!lot.left_out.empty()) return 0;
  if (objective == Objective::cost) return value_or(lot.price_per_t, 0) / 1e3;
  if (objective == Objective::co2) return lot.co2_kg_per_kg;
  return lot.origin == Origin::post_consumer ? -lot.metal_yield : 0;
}

/// The size of an objective for a whole charge of typical lots.
double scale_of(const ChargeSolver& solver, Objective objective) {
  std::vector<double> sizes;
  for (const Lot& lot : solver.problem().yard.lots) {
    if (burden(lot, objective) != 0) sizes.push_back(std::abs(burden(lot, objective)));
  }
  std::ranges::sort(sizes);
  return solver.size() * (sizes.empty() ? 1 : sizes[sizes.size() / 2]);
}

Goal aimed(const ChargeSolver& solver, Goal goal, Objective objective) {
  const double scale = scale_of(solver, objective);
  const double cost_weight =
      objective == Objective::cost ? 0 : tie_break / scale_of(solver, Objective::cost);
  for (std::size_t i = 0; i < goal.per_kg.size(); ++i) {
    const Lot& lot = solver.problem().yard.lots[i];
    goal.per_kg[i] =
        (burden(lot, objective) / scale) + (cost_weight * burden(lot, Objective::cost));
  }
  return goal;
}

/// A limit that cannot have all these deviations keeps what it can, if that is at least the least.
Attempt attempt(ChargeSolver& solver, double deviations, double least) {
  const Order& order = solver.problem().order;
  Goal goal = aimed(solver, solver.goal(deviations), order.objective);
  Solution solution = solver.solve(goal);
  if (!solution.feasible && deviations > least) {
    for (std::size_t k = 0; k < order.limits.size(); ++k) {
      const double reached = solution.readings[k].clearance(order.limits[k]);
      if (reached < deviations) goal.deviations[k] = std::max(reached - 0.01, least);
    }
    solution = solver.solve(goal);
  }
  return {std::move(goal), std::move(solution)};
}

/// For a joint confidence, all limits first get the same number of deviations: the fewest that
/// reach it. Those lie between what one limit would need and what Bonferroni's bound asks.
Attempt search(ChargeSolver& solver) {
  const ChargeProblem& problem = solver.problem();
  const Order& order = problem.order;
  const double least = deviations_for(order.confidence);
  const double most =
      order.joint
          ? deviations_for(1 - ((1 - order.confidence) / static_cast<double>(order.limits.size())))
          : least;
  std::optional<Attempt> best;
  double low = least;
  double high = most + 0.01;
  double deviations = least;
  for (int step = 0; step < 14 && high - low > 2e-3; ++step) {
    Attempt tried = attempt(solver, deviations, least);
    if (!tried.solution.feasible) break;
    if (!order.joint) return tried;
    const double joint = joint_chance(problem, tried.solution.melt, tried.solution.readings);
    // The risk goes nearly as that of one limit; aim just inside the confidence.
    const double ratio = 0.995 * (1 - order.confidence) / std::max(1 - joint, 1e-9);
    (joint >= order.confidence - 1e-7 ? high : low) = deviations;
    if (high == deviations) {
      best = std::move(tried);
      if (ratio < 1.005) break;
    }
    deviations = -deviations_for(std::min(ratio * chance_within(-deviations), 0.5));
    if (deviations <= low || deviations >= high) deviations = std::midpoint(low, high);
  }
  if (!best) best = attempt(solver, most, most);
  if (order.joint) {
    if (const auto shared = share_risk(solver, *best, 3e-5)) return *shared;
  }
  if (best->solution.feasible) return *best;
  throw InputError(explain_conflict(solver, most));
}

Charge rounded(const ChargeProblem& problem, Charge charge, int decimals) {
  const double per_kg = std::pow(10, decimals);
  for (std::size_t i = 0; i < charge.size(); ++i) {
    const Lot& lot = problem.yard.lots[i];
    if (charge[i] == 0) continue;
    const double most = std::floor((lot.stock_kg * per_kg) + 1e-6);
    charge[i] = lot.origin == Origin::heel
                    ? lot.stock_kg
                    : std::min(std::round(charge[i] * per_kg), most) / per_kg;
  }
  return charge;
}

/// Solves again, with room for the rounding, until the rounded charge itself meets the order.
std::optional<JudgedCharge> round_safely(ChargeSolver& solver, Attempt tried, int decimals) {
  const ChargeProblem& problem = solver.problem();
  const Order& order = problem.order;
  const double least = deviations_for(order.confidence);
  for (int round = 1; round <= 10 && tried.solution.feasible; ++round) {
    JudgedCharge judged = judge(problem, rounded(problem, tried.solution.charge, decimals));
    const bool all_together = !order.joint || judged.joint >= order.confidence - 1e-7;
    bool met = all_together;
    for (std::size_t k = 0; k < order.limits.size(); ++k) {
      const Limit& limit = order.limits[k];
      const double wanted = all_together ? least : tried.goal.deviations[k];
      const double excess = judged.readings[k].excess(limit, wanted);
      if (excess <= limit_tolerance * limit.scale()) continue;
      tried.goal.reserves[k] = (2 * tried.goal.reserves[k]) + excess;
      met = false;
    }
    if (met) return judged;
    if (!all_together && judged.joint > 0) {
      for (double& deviations : tried.goal.deviations) deviations += 1e-3 * round;
      tried.goal.risk *= 1 - (2e-3 * round);
    }
    tried.solution = solver.solve(tried.goal);
  }
  return std::nullopt;
}

std::vector<JudgedCharge> trade_off(ChargeSolver& solver, Goal goal) {
  const ChargeProblem& problem = solver.problem();
  goal.tolerance = 1e-5;
  // With a joint confidence, each point shares out the risk anew, starting from the last one's.
  const auto solve = [&](double tolerance) -> std::optional<Charge> {
    std::optional<Attempt> point = Attempt{goal, solver.solve(goal)};
    if (problem.order.joint) point = share_risk(solver, std::move(*point), tolerance);
    if (!point || !point->solution.feasible) return std::nullopt;
    goal = std::move(point->goal);
    return std::move(point->solution.charge);
  };
  const auto extreme = [&](double sign) {
    for (std::size_t i = 0; i < goal.per_kg.size(); ++i) {
      const Lot& lot = problem.yard.lots[i];
      goal.per_kg[i] = lot.is_scrap() ? sign * lot.metal_yield / solver.size() : 0;
    }
    const std::optional<Charge> charge = solve(3e-3);
    return charge ? problem.scrap_share(*charge) : no_value;
  };
  // Whole percentages, inside the ends.
  const double most = std::floor((100 * extreme(-1)) + 1e-7);
  const double least = std::ceil((100 * extreme(1)) - 1e-7);
  goal = aimed(solver, std::move(goal), Objective::cost);
  std::vector<JudgedCharge> points;
  for (int step = 0; step <= trade_off_steps && least < most; ++step) {
    const double share = std::round(std::lerp(least, most, 1.0 * step / trade_off_steps)) / 100;
    if (std::exchange(goal.scrap_share, share) == share) continue;
    if (auto charge = solve(1e-3)) points.push_back(judge(problem, std::move(*charge)));
  }
  return points;
}

}  // namespace

JudgedCharge judge(const ChargeProblem& problem, Charge charge) {
  JudgedCharge judged{.melt = problem.blend(charge)};
  judged.charge = std::move(charge);
  judged.readings = problem.read(judged.melt);
  judged.joint = joint_chance(problem, judged.melt, judged.readings);
  return judged;
}

ChargePlan plan_charge(const ChargeProblem& problem, const Control& control) {
  ChargeSolver solver(problem, control);
  const Attempt found = search(solver);
  ChargePlan plan{.limit_worth = found.solution.limit_worth,
                  .stock_worth = found.solution.stock_worth};
  const double scale = scale_of(solver, problem.order.objective);
  // Less than this share of the objective is the tie-break's, or rounding.
  const double slight = problem.order.objective == Objective::cost ? 1e-7 : 10 * tie_break;
  for (std::size_t k = 0; k < plan.limit_worth.size(); ++k) {
    double& worth = plan.limit_worth[k];
    worth = worth * problem.order.limits[k].scale() > slight ? worth * scale : 0;
  }
  for (double& worth : plan.stock_worth) worth = worth * solver.size() > slight ? worth * scale : 0;

  // A tenth of a kilogram in 10 t, and finer where the limits leave no room for that.
  plan.decimals = std::max(1, 5 - static_cast<int>(std::floor(std::log10(solver.size()))));
  std::optional<JudgedCharge> best;
  while (!(best = round_safely(solver, found, plan.decimals))) {
    if (++plan.decimals > 12) throw SolveError("no rounded charge meets the limits: widen them");
  }
  plan.best = std::move(*best);
  if (has_value(problem.order.metal_kg)) plan.trade_off = trade_off(solver, found.goal);
  return plan;
}

}  // namespace remelt::plan
