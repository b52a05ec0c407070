#include "remelt/plan/charge_solver.hpp"

#include <algorithm>

#include "remelt/core/error.hpp"

namespace remelt::plan {
namespace {

using Terms = LinearProgramme::Terms;

// Tangents ask for a little more than the limit, so that the rounds end on its safe side.
constexpr double spare_deviations = 1e-3;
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
    : problem_(problem),
      control_(std::move(control)),
      size_(value_or(problem.order.metal_kg, problem.yard.lots.back().stock_kg)) {
  Terms metal;
  Terms scrap;
  for (const Lot& lot : problem.yard.lots) {
    const int column = programme_.add_column(0, 0);
    metal.add(column, 1);
    scrap.add(column, lot.is_scrap() ? 1 : 0);
  }
  total_ = programme_.add_column(1, 1);
  programme_.add_row(metal.add(total_, -1), 0, 0);
  scrap_row_ = programme_.add_row(scrap, -unbounded, unbounded);
  for (std::size_t e = 0; e < problem.yard.symbols.size(); ++e) add_element(e);
  slacks_.resize(problem.order.limits.size());
  for (int& slack : slacks_) slack = programme_.add_column(0, unbounded);
  first_cut_ = programme_.rows();
  start_.melt = nominal_melt(problem);
  start_.readings = problem.read(start_.melt);
}

void ChargeSolver::add_element(std::size_t e) {
  ElementColumns element{.mean = programme_.add_column(-unbounded, unbounded),
                         .sd = programme_.add_column(0, unbounded)};
  for (const Limit& limit : problem_.order.limits) {
    if (!limit.strength && limit.weights[e] != 0) {
      element.unit = std::min(element.unit, limit.scale());
    }
  }
  Terms mean;
  Terms parts;
  for (int i = 0; i < total_; ++i) {
    const Lot& lot = problem_.yard.lots[i];
    if (!lot.left_out.empty() || !has_value(lot.analysis.mean[e])) continue;
    mean.add(i, lot.analysis.mean[e] / element.unit);
    if (lot.analysis.sd[e] == 0) continue;
    element.parts.emplace_back(i, programme_.add_column(0, unbounded));
    parts.add(element.parts.back().second, 1);
  }
  programme_.add_row(mean.add(element.mean, -1), 0, 0);
  programme_.add_row(parts.add(element.sd, -1), -unbounded, 0);
  elements_.push_back(std::move(element));
}

Goal ChargeSolver::goal(double deviations) const {
  const std::size_t limits = slacks_.size();
  Goal goal{.per_kg = std::vector<double>(total_),
            .deviations = std::vector<double>(limits, deviations),
            .reserves = std::vector<double>(limits),
            .penalties = std::vector<double>(limits, firm),
            .furnace_kg = problem_.order.furnace_kg};
  for (const Lot& lot : problem_.yard.lots) goal.stock_kg.push_back(lot.stock_kg);
  return goal;
}

void ChargeSolver::pose(const Goal& goal) {
  if (solved_) programme_.drop_idle_rows(first_cut_);
  for (int i = 0; i < total_; ++i) {
    const Lot& lot = problem_.yard.lots[i];
    if (!lot.left_out.empty()) continue;
    const double most = goal.stock_kg[i] * lot.metal_yield / size_;
    programme_.set_column(i, goal.per_kg[i] * size_ / lot.metal_yield,
                          lot.origin == Origin::heel ? most : 0, most);
  }
  if (!has_value(problem_.order.metal_kg)) {
    constexpr double most_dilution = 100;
    programme_.set_column(total_, 0, 1, value_or(goal.furnace_kg / size_, most_dilution));
  }
  programme_.set_row(scrap_row_, value_or(goal.scrap_share, -unbounded),
                     value_or(goal.scrap_share, unbounded));
  for (std::size_t k = 0; k < slacks_.size(); ++k) {
    programme_.set_column(slacks_[k], goal.penalties[k], 0, unbounded);
    if (goal.penalties[k] > 0) add_tangent(goal, k, start_);
  }
  lifts_left_ = max_lifts;
}

void ChargeSolver::add_tangent(const Goal& goal, std::size_t k, const Solution& at) {
  const Limit& limit = problem_.order.limits[k];
  const Reading& reading = at.readings[k];
  const double deviations = goal.deviations[k] + (goal.deviations[k] > 0 ? spare_deviations : 0);
  const double per_variance = reading.sd > 0 ? deviations / reading.sd : 0;
  Tangent tangent{k};
  Terms terms;
  for (std::size_t e = 0; e < elements_.size(); ++e) {
    const double slope = reading.slopes[e];
    tangent.by_mean.push_back((limit.sign() * slope) +
                              (per_variance * reading.model_sd * reading.sd_slopes[e]));
    tangent.by_sd.push_back(per_variance * square(slope) * at.melt.sd[e]);
    const double scale = elements_[e].unit / limit.scale();
    terms.add(elements_[e].mean, tangent.by_mean[e] * scale)
        .add(elements_[e].sd, tangent.by_sd[e] * scale);
  }
  tangent.constant = reading.excess(limit, deviations) + goal.reserves[k] +
                     (limit.strength ? spare_strength : 0) - tangent.at(at.melt);
  terms.add(total_, tangent.constant / limit.scale()).add(slacks_[k], -1);
  tangent.row = programme_.add_row(terms, -unbounded, 0);
  tangents_.push_back(std::move(tangent));
}

// u >= 2 r sd x - r^2 t, which touches at r = sd x / t.
void ChargeSolver::cut_spread(std::size_t e, const Solution& at) {
  const ElementColumns& element = elements_[e];
  const double spread = at.melt.sd[e] * programme_.value(total_) / element.unit;
  const double known = programme_.value(element.sd);
  if (spread <= known * (1 + 1e-5)) return;
  for (const auto& [lot, part] : element.parts) {
    const double sd = problem_.yard.lots[lot].analysis.sd[e] / element.unit;
    const double ratio = sd * programme_.value(lot) / spread;
    const double missing = (square(ratio) * ((2 * spread) - known)) - programme_.value(part);
    if (missing <= 1e-6 * spread) continue;
    programme_.add_row(
        Terms().add(lot, 2 * ratio * sd).add(element.sd, -square(ratio)).add(part, -1), -unbounded,
        0);
  }
}

double ChargeSolver::allowed(std::size_t k) const {
  return programme_.value(slacks_[k]) * problem_.order.limits[k].scale() / programme_.value(total_);
}

/// Strength is not concave everywhere: a tangent that holds the melt back for no reason goes.
bool ChargeSolver::lift_tangents(const Goal& goal, std::size_t k, const Solution& at) {
  const double excess =
      at.readings[k].excess(problem_.order.limits[k], goal.deviations[k]) + goal.reserves[k];
  const double unfounded = std::max(excess + (5 * spare_strength), allowed(k) - spare_strength);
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
  std::vector<bool> matters(elements_.size());
  for (std::size_t k = 0; k < slacks_.size(); ++k) {
    if (goal.penalties[k] == 0) continue;
    const Limit& limit = problem_.order.limits[k];
    const double excess = at.readings[k].excess(limit, goal.deviations[k]) + goal.reserves[k];
    const bool lifted = limit.strength && lift_tangents(goal, k, at);
    if (!lifted && excess <= allowed(k) + (limit_tolerance * limit.scale() / 2)) continue;
    const bool is_drawn = std::ranges::any_of(tangents_, [&](const Tangent& tangent) {
      return tangent.limit == k && tangent.at(at.melt) > excess + (1e-4 * at.readings[k].sd);
    });
    if (lifted || !is_drawn) add_tangent(goal, k, at);
    for (std::size_t e = 0; e < matters.size(); ++e) {
      matters[e] = matters[e] || at.readings[k].slopes[e] != 0;
    }
    changed = true;
  }
  for (std::size_t e = 0; e < matters.size(); ++e) {
    if (matters[e]) cut_spread(e, at);
  }
  return changed;
}

void ChargeSolver::finish(const Goal& goal, Solution& solution) const {
  solution.feasible = true;
  for (std::size_t k = 0; k < slacks_.size(); ++k) {
    const Limit& limit = problem_.order.limits[k];
    const double excess = solution.readings[k].excess(limit, goal.deviations[k]) + goal.reserves[k];
    if (goal.penalties[k] >= firm && excess > limit_tolerance * limit.scale()) {
      solution.feasible = false;
    }
    solution.limit_worth.push_back((goal.penalties[k] - programme_.reduced_cost(slacks_[k])) *
                                   programme_.value(total_) / limit.scale());
  }
  for (int i = 0; i < total_; ++i) {
    const Lot& lot = problem_.yard.lots[i];
    const bool has_stock = lot.left_out.empty() && lot.origin != Origin::heel;
    solution.stock_worth.push_back(
        has_stock ? std::max(-programme_.reduced_cost(i), 0.0) * lot.metal_yield / size_ : 0);
  }
}

Solution ChargeSolver::solve(const Goal& goal) {
  pose(goal);
  Solution solution;
  for (int round = 0;; ++round) {
    if (control_.stop.stop_requested()) throw Cancelled();
    if (round == max_rounds || !programme_.solve()) {
      throw SolveError("the search for a charge did not settle");
    }
    solution.charge.assign(total_, 0);
    for (int i = 0; i < total_; ++i) {
      if (programme_.value(i) < 1e-12) continue;
      solution.charge[i] = programme_.value(i) * size_ / problem_.yard.lots[i].metal_yield;
    }
    solution.melt = problem_.blend(solution.charge);
    solution.readings = problem_.read(solution.melt);
    if (!refine(goal, solution)) break;
  }
  finish(goal, solution);
  if (solution.feasible && std::ranges::min(goal.penalties) >= firm) start_ = solution;
  for (const Tangent& tangent : tangents_) programme_.set_row(tangent.row, -unbounded, unbounded);
  tangents_.clear();
  solved_ = true;
  return solution;
}

}  // namespace remelt::plan
