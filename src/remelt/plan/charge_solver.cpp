#include "remelt/plan/charge_solver.hpp"

#include <algorithm>
#include <array>

#include "remelt/core/error.hpp"
#include "remelt/plan/charge_chance.hpp"

namespace remelt::plan {
namespace {

using Terms = LinearProgramme::Terms;

// Tangents ask for a little more than the limit, so that the rounds end on its safe side.
constexpr double spare_deviations = 3e-4;
constexpr double spare_strength = 0.03;  // [MPa]
constexpr int max_rounds = 500;
constexpr int max_lifts = 20;

/// A melt in the middle of the limits on single elements.
Analysis nominal_melt(const ChargeProblem& problem) {
  const std::size_t count = problem.yard.symbols.size();
  Analysis melt{std::vector<double>(count), std::vector<double>(count, 1e-3)};
  for (const Limit& limit : problem.order.limits) {
    if (!problem.yard.has(limit.name)) continue;
    melt.mean[problem.yard.place_of(limit.name)] += limit.bound / 2;
  }
  return melt;
}

}  // namespace

double ChargeSolver::Tangent::at(const Analysis& melt) const {
  double sum = constant;
  for (std::size_t e = 0; e < by_mean.size(); ++e) {
    if (by_mean[e] != 0) sum += (by_mean[e] * melt.mean[e]) + (by_sd[e] * melt.sd[e]);
  }
  return sum;
}

ChargeSolver::ChargeSolver(const ChargeProblem& problem, Control control)
    : problem_(problem), control_(std::move(control)), pool_(problem) {
  slacks_.resize(problem.order.limits.size());
  for (int& slack : slacks_) {
    slack = programme_.add_column(0, unbounded);
    moves_.push_back(programme_.add_column(0, 0));
    risks_.push_back(programme_.add_column(0, unbounded));
  }
  start_.melt = nominal_melt(problem);
  start_.readings = problem.read(start_.melt);
}

Goal ChargeSolver::goal(double deviations) const {
  const std::size_t limits = slacks_.size();
  Goal goal;
  goal.per_kg.resize(problem_.yard.lots.size());
  goal.furnace_kg = problem_.order.furnace_kg;
  goal.deviations.assign(limits, deviations);
  goal.reserves.resize(limits);
  goal.spreads.resize(limits);
  goal.penalties.assign(limits, firm);
  for (const Lot& lot : problem_.yard.lots) goal.stock_kg.push_back(lot.stock_kg);
  return goal;
}

void ChargeSolver::pose(const Goal& goal) {
  if (solved_) programme_.drop_idle_rows(first_cut_);
  pool_.pose(goal);
  for (std::size_t k = 0; k < slacks_.size(); ++k) {
    programme_.set_column(slacks_[k], goal.penalties[k], 0, unbounded);
    if (goal.penalties[k] > 0) add_tangent(goal, k, start_);
  }
  pose_risk(goal);
  lifts_left_ = max_lifts;
}

/// A limit's risk, Phi(-z), is convex for z > 0, so its chords bound it from above.
void ChargeSolver::pose_risk(const Goal& goal) {
  constexpr std::array knots{-1.5, -1.0, -0.6, -0.3, -0.12, -0.04, 0.0, 0.04,
                             0.12, 0.3,  0.6,  1.0,  1.5,   2.2,   3.0, 4.0};
  constexpr double negligible = 1e-6;  // of the risk
  Terms sum;
  for (std::size_t k = 0; k < slacks_.size(); ++k) {
    programme_.set_column(moves_[k], 0, 0, 0);
    if (!has_value(goal.risk) || goal.spreads[k] == 0) continue;
    const double now = goal.deviations[k];
    const auto share = [&](double move) { return chance_within(-(now + move)) / goal.risk; };
    programme_.set_column(moves_[k], 0, std::max(knots.front(), -now), knots.back());
    sum.add(risks_[k], 1);
    for (std::size_t i = 1; i < knots.size(); ++i) {
      const double from = std::max(knots[i - 1], -now);
      if (from > knots[i] - 1e-3 || share(from) < negligible) continue;
      const double slope = (share(knots[i]) - share(from)) / (knots[i] - from);
      risk_rows_.push_back(programme_.add_row(Terms().add(risks_[k], 1).add(moves_[k], -slope),
                                              share(from) - (slope * from), unbounded));
    }
  }
  if (!risk_rows_.empty()) risk_rows_.push_back(programme_.add_row(sum, -unbounded, 1));
}

void ChargeSolver::add_tangent(const Goal& goal, std::size_t k, const Solution& at) {
  const Limit& limit = problem_.order.limits[k];
  const Reading& reading = at.readings[k];
  const double deviations = goal.deviations[k] + (goal.deviations[k] > 0 ? spare_deviations : 0);
  const double per_variance = reading.sd > 0 ? deviations / reading.sd : 0;
  Tangent tangent{k};
  Terms terms;
  for (std::size_t e = 0; e < pool_.elements().size(); ++e) {
    const double slope = reading.slopes[e];
    tangent.by_mean.push_back((limit.sign() * slope) +
                              (per_variance * reading.model_sd * reading.sd_slopes[e]));
    tangent.by_sd.push_back(per_variance * square(slope) * at.melt.sd[e]);
    const double scale = pool_.elements()[e].unit / limit.scale();
    terms.add(pool_.elements()[e].mean, tangent.by_mean[e] * scale)
        .add(pool_.elements()[e].sd, tangent.by_sd[e] * scale);
  }
  tangent.constant = reading.excess(limit, deviations) + goal.reserves[k] +
                     (limit.strength ? spare_strength : 0) - tangent.at(at.melt);
  terms.add(pool_.total(), tangent.constant / limit.scale()).add(slacks_[k], -1);
  terms.add(moves_[k], goal.spreads[k] / limit.scale());
  tangent.row = programme_.add_row(terms, -unbounded, 0);
  tangents_.push_back(std::move(tangent));
}

/// The room that a limit's further deviations take, in its unit.
double ChargeSolver::moved(const Goal& goal, std::size_t k) const {
  return programme_.value(moves_[k]) * goal.spreads[k] / programme_.value(pool_.total());
}

double ChargeSolver::allowed(const Goal& goal, std::size_t k) const {
  const double slack = programme_.value(slacks_[k]) * problem_.order.limits[k].scale();
  return (slack / programme_.value(pool_.total())) - moved(goal, k);
}

/// Strength is not concave everywhere: a tangent that holds the melt back for no reason goes.
bool ChargeSolver::lift_tangents(const Goal& goal, std::size_t k, const Solution& at) {
  const double excess =
      at.readings[k].excess(problem_.order.limits[k], goal.deviations[k]) + goal.reserves[k];
  const double unfounded =
      std::max(excess + (5 * spare_strength), allowed(goal, k) - spare_strength);
  const auto lifted = std::erase_if(tangents_, [&](const Tangent& tangent) {
    if (lifts_left_ <= 0 || tangent.limit != k || tangent.at(at.melt) < unfounded) return false;
    programme_.set_row(tangent.row, -unbounded, unbounded);
    --lifts_left_;
    return true;
  });
  return lifted > 0;
}

/// Cuts off a solution that misses a limit, and says whether there was need to.
bool ChargeSolver::refine(const Goal& goal, const Solution& at) {
  bool changed = false;
  for (std::size_t k = 0; k < slacks_.size(); ++k) {
    if (goal.penalties[k] == 0) continue;
    const Limit& limit = problem_.order.limits[k];
    const double excess = at.readings[k].excess(limit, goal.deviations[k]) + goal.reserves[k];
    const bool lifted = limit.strength && lift_tangents(goal, k, at);
    if (!lifted && excess <= allowed(goal, k) + (limit_tolerance * limit.scale() / 2)) continue;
    add_tangent(goal, k, at);
    changed = true;
  }
  return changed;
}

void ChargeSolver::finish(const Goal& goal, Solution& solution) const {
  solution.feasible = true;
  for (std::size_t k = 0; k < slacks_.size(); ++k) {
    const Limit& limit = problem_.order.limits[k];
    const double excess = solution.readings[k].excess(limit, goal.deviations[k]) + goal.reserves[k];
    if (goal.penalties[k] >= firm && excess + moved(goal, k) > limit_tolerance * limit.scale()) {
      solution.feasible = false;
    }
    solution.limit_worth.push_back((goal.penalties[k] - programme_.reduced_cost(slacks_[k])) *
                                   programme_.value(pool_.total()) / limit.scale());
  }
  solution.stock_worth = pool_.stock_worth();
}

Solution ChargeSolver::solve(const Goal& goal) {
  pose(goal);
  Solution solution;
  for (int round = 0;; ++round) {
    if (round == max_rounds) throw SolveError("the search for a charge did not settle");
    solution.charge = pool_.solve(goal.tolerance, control_);
    solution.melt = problem_.blend(solution.charge);
    solution.readings = problem_.read(solution.melt);
    if (!refine(goal, solution)) break;
  }
  finish(goal, solution);
  if (solution.feasible && std::ranges::min(goal.penalties) >= firm) start_ = solution;
  for (const Tangent& tangent : tangents_) programme_.set_row(tangent.row, -unbounded, unbounded);
  for (const int row : risk_rows_) programme_.set_row(row, -unbounded, unbounded);
  tangents_.clear();
  risk_rows_.clear();
  solved_ = true;
  return solution;
}

}  // namespace remelt::plan
