#include "remelt/plan/charge_conflict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "remelt/plan/charge_chance.hpp"

namespace remelt::plan {
namespace {

constexpr std::size_t most_named = 5;

std::string named(const Limit& limit) {
  return fmt::format("{} {} {:g} {}", limit.name, limit.side(), limit.bound, limit.unit());
}

/// Drops each limit in turn, and keeps it out if the rest still conflict.
std::vector<std::size_t> conflicting(ChargeSolver& solver, Goal goal) {
  std::vector<std::size_t> needed;
  for (std::size_t k = 0; k < goal.penalties.size(); ++k) {
    if (std::exchange(goal.penalties[k], 0) == 0) continue;
    if (!solver.solve(goal).feasible) continue;
    goal.penalties[k] = firm;
    needed.push_back(k);
  }
  return needed;
}

/// A new bound, or the way to one that the order has no key for.
std::string easing(const Limit& limit, double bound) {
  if (limit.is_max && limit.bound < 0) return "critical_iron to false";
  if (limit.strength && !limit.is_max && bound < least_strength) {
    return fmt::format("{} min to none", limit.name);
  }
  return fmt::format("{} {} to {:g} {}{}", limit.name.substr(0, limit.name.find(" without ")),
                     limit.side(), limit.strength ? bound : std::clamp(bound, 0.0, 100.0),
                     limit.unit(), limit.strength && limit.is_max ? " with --standards" : "");
}

/// The deviations that the missed limits need, if they share the risk that the others leave.
double deviations_left(const Order& order, const Goal& goal, const Solution& solution) {
  const double even = goal.deviations.front();
  double left = 1 - order.confidence;
  double missed = 0;
  for (std::size_t k = 0; k < order.limits.size(); ++k) {
    const double clearance = solution.readings[k].clearance(order.limits[k]);
    if (clearance < even - 1e-6) {
      ++missed;
    } else {
      left -= chance_within(-clearance);
    }
  }
  constexpr double spare = 0.97;  // so that the search finds room
  if (!order.joint || missed == 0 || left <= 0) return even;
  return std::min(deviations_for(1 - (spare * left / missed)), even);
}

/// The bounds that this solution would meet, rounded outwards to three figures.
std::string eased(const Order& order, const Goal& goal, const Solution& solution) {
  const double deviations = deviations_left(order, goal, solution);
  std::vector<std::string> changes;
  for (std::size_t k = 0; k < order.limits.size(); ++k) {
    const Limit& limit = order.limits[k];
    const double excess = solution.readings[k].excess(limit, deviations);
    if (excess <= limit_tolerance * limit.scale()) continue;
    const double outward = (limit.sign() * limit.bound) + excess;
    const double step = std::pow(10, std::floor(std::log10(std::max(std::abs(outward), 1e-4))) - 2);
    const double bound = limit.sign() * step * std::ceil((outward / step) + 0.1);
    changes.push_back(easing(limit, bound));
  }
  return fmt::format("ease {}", fmt::join(changes, " and "));
}

/// The lots whose stock holds the nearest solution back, and the least stock of each that would do.
void add_stocks(ChargeSolver& solver, const Goal& goal, const Solution& nearest,
                std::vector<std::string>& changes) {
  const std::vector<Lot>& lots = solver.problem().yard.lots;
  std::vector<std::size_t> ranked(lots.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, std::greater(),
                           [&](std::size_t i) { return nearest.stock_worth[i]; });
  ranked.resize(std::min(ranked.size(), most_named));
  for (const std::size_t i : ranked) {
    if (nearest.stock_worth[i] * solver.size() < 1e-6) break;
    Goal more = goal;
    more.stock_kg[i] = unbounded;
    more.per_kg[i] = 1 / solver.size();
    const Solution solution = solver.solve(more);
    if (!solution.feasible) continue;
    changes.push_back(fmt::format("raise the stock of {} from {:g} to {:.0f} kg", lots[i].name,
                                  lots[i].stock_kg, std::floor(solution.charge[i] * 1.001) + 1));
  }
}

void add_furnace(ChargeSolver& solver, Goal goal, std::vector<std::string>& changes) {
  if (!has_value(goal.furnace_kg) || has_value(solver.problem().order.metal_kg)) return;
  goal.furnace_kg = no_value;
  std::ranges::fill(goal.per_kg, 1 / solver.size());
  if (const Solution solution = solver.solve(goal); solution.feasible) {
    changes.push_back(fmt::format("raise furnace_kg to {:.0f}",
                                  std::ceil(solver.problem().metal_kg(solution.charge) * 1.001)));
  }
}

void add_confidence(ChargeSolver& solver, double too_many, std::vector<std::string>& changes) {
  const ChargeProblem& problem = solver.problem();
  double enough = 0;
  Solution best = solver.solve(solver.goal(enough));
  if (!best.feasible) return;
  while (too_many - enough > 0.01) {
    const double middle = std::midpoint(enough, too_many);
    Solution solution = solver.solve(solver.goal(middle));
    (solution.feasible ? enough : too_many) = middle;
    if (solution.feasible) best = std::move(solution);
  }
  const double chance =
      problem.order.joint ? joint_chance(problem, best.melt, best.readings) : chance_within(enough);
  const double rounded = std::floor((chance - 0.002) * 100) / 100;
  if (rounded >= 0.5) changes.push_back(fmt::format("lower the confidence to {:g}", rounded));
}

}  // namespace

std::string explain_conflict(ChargeSolver& solver, double deviations) {
  const ChargeProblem& problem = solver.problem();
  const Order& order = problem.order;
  const Goal goal = solver.goal(deviations);
  const Solution nearest = solver.solve(goal);
  std::vector<std::string> conflicts;
  std::vector<std::string> changes;
  Goal rest = goal;
  for (bool more = true; more;) {
    std::vector<std::string> names;
    for (const std::size_t k : conflicting(solver, rest)) {
      names.push_back(named(order.limits[k]));
      rest.penalties[k] = 0;
      Goal giving = goal;
      giving.penalties[k] = 1;
      const Solution solution = solver.solve(giving);
      if (solution.feasible) changes.push_back(eased(order, goal, solution));
    }
    conflicts.push_back(fmt::format("{}", fmt::join(names, "; ")));
    more = !names.empty() && !solver.solve(rest).feasible;
  }
  if (changes.empty()) changes.push_back(eased(order, goal, nearest));
  add_stocks(solver, goal, nearest, changes);
  add_furnace(solver, goal, changes);
  add_confidence(solver, deviations, changes);

  std::string message = fmt::format(
      "no charge from {} meets {} at a confidence of {:g} ({}).\nIn conflict, with these lots and "
      "stocks: {}.\nAny one of these would do:\n  {}",
      problem.yard.source, order.source, order.confidence, order.joint ? "joint" : "per limit",
      fmt::join(conflicts, ". Apart from that: "), fmt::join(changes, "\n  "));
  std::size_t shown = 0;
  for (const Lot& lot : problem.yard.lots) {
    if (lot.left_out.empty() || ++shown > most_named) continue;
    message += fmt::format("\n{} is left out: {}.", lot.name, lot.left_out);
  }
  for (const std::string& note : order.notes) message += "\n" + note;
  return message;
}

}  // namespace remelt::plan
