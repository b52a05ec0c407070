#include "remelt/plan/charge_pool.hpp"

#include <algorithm>
#include <numeric>

#include "remelt/core/error.hpp"

namespace remelt::plan {
namespace {

using Terms = LinearProgramme::Terms;

constexpr double most_dilution = 100;  // of a heel, if the furnace's size is not given
constexpr int max_blends = 2'000;      // in one solve; the mixture is sound wherever it stops

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

BlendPool::BlendPool(const ChargeProblem& problem)
    : problem_(problem),
      size_(value_or(problem.order.metal_kg, problem.yard.lots.back().stock_kg)),
      total_(programme_.add_column(0, unbounded)),
      total_row_(programme_.add_row(Terms().add(total_, -1), 0, 0)),
      scrap_row_(programme_.add_row({}, -unbounded, unbounded)),
      mixture_row_(programme_.add_row({}, 1, 1)) {
  for (std::size_t e = 0; e < problem.yard.symbols.size(); ++e) add_element(e);
}

void BlendPool::add_element(std::size_t e) {
  Element element{.mean = programme_.add_column(-unbounded, unbounded),
                  .sd = programme_.add_column(0, unbounded)};
  element.mean_row = programme_.add_row(Terms().add(element.mean, -1), 0, 0);
  element.sd_row = programme_.add_row(Terms().add(element.sd, -1), -unbounded, 0);
  for (const Limit& limit : problem_.order.limits) {
    if (!limit.strength && limit.weights[e] != 0) {
      element.unit = std::min(element.unit, limit.scale());
    }
  }
  // A lot that lacks a figure is left out, unless nothing depends on that element.
  for (const Lot& lot : problem_.yard.lots) {
    element.contents.push_back(value_or(lot.analysis.mean[e], 0) / element.unit);
    element.variances.push_back(square(lot.analysis.sd[e] / element.unit));
  }
  elements_.push_back(std::move(element));
}

double BlendPool::cost_of(const std::vector<double>& metal) const { return dot(costs_, metal); }

Terms BlendPool::terms_of(const std::vector<double>& metal) const {
  double scrap = 0;
  for (std::size_t i = 0; i < metal.size(); ++i) {
    scrap += problem_.yard.lots[i].is_scrap() ? metal[i] : 0;
  }
  Terms terms;
  terms.add(total_row_, std::reduce(metal.begin(), metal.end()))
      .add(scrap_row_, scrap)
      .add(mixture_row_, 1);
  for (const Element& element : elements_) {
    terms.add(element.mean_row, dot(element.contents, metal))
        .add(element.sd_row, deviation_of(element.variances, metal));
  }
  return terms;
}

void BlendPool::add(std::vector<double> metal) {
  const int column = programme_.add_column(0, unbounded, cost_of(metal), terms_of(metal));
  blends_.push_back({std::move(metal), column});
}

void BlendPool::pose(const Supply& supply) {
  pricing_ = {};
  if (!has_value(problem_.order.metal_kg)) {
    pricing_.most_total = value_or(supply.furnace_kg / size_, most_dilution);
  }
  for (std::size_t i = 0; i < supply.per_kg.size(); ++i) {
    const Lot& lot = problem_.yard.lots[i];
    const double per_kg = lot.left_out.empty() ? lot.metal_yield / size_ : 0;
    const double most = per_kg > 0 ? std::min(supply.stock_kg[i] * per_kg, pricing_.most_total) : 0;
    pricing_.costs.push_back(per_kg > 0 ? supply.per_kg[i] / per_kg : 0);
    pricing_.lower.push_back(lot.origin == Origin::heel ? most : 0);
    pricing_.upper.push_back(most);
  }
  costs_ = pricing_.costs;
  const auto within = [](double amount, double most) { return amount <= most * (1 + 1e-12); };
  for (const Blend& blend : blends_) {
    const bool fits =
        std::ranges::equal(blend.metal, pricing_.upper, within) &&
        within(std::reduce(blend.metal.begin(), blend.metal.end()), pricing_.most_total);
    programme_.set_column(blend.column, cost_of(blend.metal), 0, fits ? unbounded : 0);
  }
  add(pricing_.solve().blend);
  programme_.set_row(scrap_row_, value_or(supply.scrap_share, -unbounded),
                     value_or(supply.scrap_share, unbounded));
}

std::vector<double> BlendPool::mixture() const {
  std::vector<double> metal(costs_.size());
  for (const Blend& blend : blends_) {
    const double weight = programme_.value(blend.column);
    for (std::size_t i = 0; weight > 0 && i < metal.size(); ++i)
      metal[i] += weight * blend.metal[i];
  }
  return metal;
}

void BlendPool::set_prices(const std::vector<double>& mixture) {
  for (std::size_t i = 0; i < costs_.size(); ++i) {
    pricing_.costs[i] = costs_[i] - programme_.dual(total_row_) -
                        (problem_.yard.lots[i].is_scrap() ? programme_.dual(scrap_row_) : 0);
  }
  pricing_.spreads.clear();
  for (const Element& element : elements_) {
    const double price = programme_.dual(element.mean_row);
    for (std::size_t i = 0; i < costs_.size(); ++i)
      pricing_.costs[i] -= price * element.contents[i];
    if (programme_.dual(element.sd_row) >= 0) continue;
    const double now = deviation_of(element.variances, mixture);
    pricing_.spreads.push_back(
        {-programme_.dual(element.sd_row), &element.variances, now > 1e-6 ? now : 1e-2});
  }
}

Charge BlendPool::solve(double tolerance, const Control& control) {
  std::vector<double> metal;
  for (int added = 0; added <= max_blends; ++added) {
    if (control.stop.stop_requested()) throw Cancelled();
    const bool moved = programme_.solve();
    metal = mixture();
    set_prices(metal);
    if (added == max_blends || (added > 0 && !moved)) break;
    std::vector<double> best = pricing_.solve().blend;
    const Terms terms = terms_of(best);
    double gain = -cost_of(best);
    for (std::size_t i = 0; i < terms.places.size(); ++i) {
      gain += terms.values[i] * programme_.dual(terms.places[i]);
    }
    if (gain <= tolerance * std::max(std::abs(programme_.objective()), 1e-2)) break;
    add(std::move(best));
  }
  for (std::size_t i = 0; i < metal.size(); ++i) {
    metal[i] = metal[i] < 1e-12 ? 0 : metal[i] * size_ / problem_.yard.lots[i].metal_yield;
  }
  return metal;
}

std::vector<double> BlendPool::stock_worth() const {
  std::vector<double> worth = pricing_.solve().slopes;
  const std::vector<double> metal = mixture();
  for (std::size_t i = 0; i < worth.size(); ++i) {
    const Lot& lot = problem_.yard.lots[i];
    const bool used_up = lot.left_out.empty() && lot.origin != Origin::heel &&
                         pricing_.upper[i] < pricing_.most_total &&
                         metal[i] >= pricing_.upper[i] * (1 - 1e-4);
    worth[i] = used_up ? std::max(-worth[i], 0.0) * lot.metal_yield / size_ : 0;
  }
  return worth;
}

}  // namespace remelt::plan
