#include "remelt/plan/charge_problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/plan/charge_strength.hpp"

namespace remelt::plan {
namespace {

template <class PerKg>
double total(const Yard& yard, const Charge& charge, const PerKg& per_kg) {
  double sum = 0;
  for (std::size_t i = 0; i < charge.size(); ++i) {
    if (charge[i] > 0) sum += charge[i] * per_kg(yard.lots[i]);
  }
  return sum;
}

/// The figures that the order needs and the lot lacks.
std::vector<std::string> gaps_of(const Lot& lot, const Yard& yard, const Order& order,
                                 bool priced) {
  std::vector<std::string> gaps;
  for (std::size_t e = 0; e < yard.symbols.size(); ++e) {
    const auto needs_it = [&](const Limit& limit) {
      return limit.strength ? moves_strength(yard.symbols[e]) : limit.weights[e] != 0;
    };
    if (!has_value(lot.analysis.mean[e]) && std::ranges::any_of(order.limits, needs_it)) {
      gaps.push_back(yard.symbols[e]);
    }
  }
  if (!has_value(lot.stock_kg)) gaps.emplace_back("stock_kg");
  if (!has_value(lot.metal_yield)) gaps.emplace_back("metal_yield");
  if (priced && !has_value(lot.price_per_t)) gaps.emplace_back("price_per_t");
  if (order.objective == Objective::co2 && !has_value(lot.co2_kg_per_kg)) {
    gaps.emplace_back("co2_kg_per_kg");
  }
  return gaps;
}

}  // namespace

double Reading::clearance(const Limit& limit) const {
  const double room = -excess(limit, 0);
  const double rounding = limit_tolerance * limit.scale();
  if (sd > rounding || !has_value(room)) return room / sd;
  return std::copysign(std::numeric_limits<double>::infinity(), room + rounding);
}

ChargeProblem::ChargeProblem(Yard lots, Order wanted, const model::StrengthModel& strength_model)
    : yard(std::move(lots)), order(std::move(wanted)), model(&strength_model) {
  const auto some_lot_has = [&](double Lot::* figure) {
    return std::ranges::any_of(yard.lots, has_value, figure);
  };
  const bool priced = some_lot_has(&Lot::price_per_t);
  const bool by_co2 = order.objective == Objective::co2;
  if (by_co2 ? !some_lot_has(&Lot::co2_kg_per_kg) : order.objective == Objective::cost && !priced) {
    throw InputError(fmt::format("{} has no {}, which the objective needs: add your own figures",
                                 yard.source, by_co2 ? "co2_kg_per_kg" : "price_per_t"));
  }
  if (order.heel) yard.lots.push_back(*order.heel);
  double available = 0;
  std::string example;
  for (Lot& lot : yard.lots) {
    const std::vector<std::string> gaps = gaps_of(lot, yard, order, priced);
    if (lot.origin == Origin::heel) {
      if (!gaps.empty()) {
        throw InputError(
            fmt::format("{}: the heel has no figure for {}, which the order needs: "
                        "add it under [heel]",
                        order.source, fmt::join(gaps, ", ")));
      }
    } else if (!gaps.empty()) {
      lot.left_out = fmt::format("no figure for {}", fmt::join(gaps, ", "));
      example = fmt::format(" ({} is left out: {})", lot.name,
                            lot.fault.empty() ? lot.left_out : lot.fault);
    } else if (order.additions_only && lot.origin != Origin::addition) {
      lot.left_out = "not an addition";
    }
    if (lot.left_out.empty()) available += lot.stock_kg * lot.metal_yield;
  }
  if (available * (1 + 1e-12) < order.metal_kg) {
    throw InputError(
        fmt::format("the usable lots of {} give {:g} kg of metal, and the order needs "
                    "{:g}: lower metal_kg or add stock{}",
                    yard.source, std::floor(available), order.metal_kg, example));
  }
}

double ChargeProblem::metal_kg(const Charge& charge) const {
  return total(yard, charge, [](const Lot& lot) { return lot.metal_yield; });
}

double ChargeProblem::cost(const Charge& charge) const {
  return total(yard, charge, [](const Lot& lot) { return lot.price_per_t / 1e3; });
}

double ChargeProblem::co2_kg(const Charge& charge) const {
  return total(yard, charge, [](const Lot& lot) { return lot.co2_kg_per_kg; });
}

double ChargeProblem::share(const Charge& charge, Origin origin) const {
  const auto metal = [&](const Lot& lot) { return lot.origin == origin ? lot.metal_yield : 0; };
  return total(yard, charge, metal) / metal_kg(charge);
}

Analysis ChargeProblem::blend(const Charge& charge) const {
  const std::size_t count = yard.symbols.size();
  Analysis melt{std::vector<double>(count), std::vector<double>(count)};
  const double metal = metal_kg(charge);
  for (std::size_t i = 0; i < charge.size(); ++i) {
    if (charge[i] <= 0) continue;
    const Lot& lot = yard.lots[i];
    const double part = charge[i] * lot.metal_yield / metal;
    for (std::size_t e = 0; e < count; ++e) {
      melt.mean[e] += part * lot.analysis.mean[e];
      melt.sd[e] += square(part * lot.analysis.sd[e]);
    }
  }
  for (double& sd : melt.sd) sd = std::sqrt(sd);
  return melt;
}

std::vector<Reading> ChargeProblem::read(const Analysis& melt) const {
  std::optional<StrengthSurface> surface;
  if (order.strength.any()) surface.emplace(*this, melt);
  std::vector<Reading> readings;
  for (const Limit& limit : order.limits) {
    Reading reading{
        .mean = 0, .slopes = limit.weights, .sd_slopes = std::vector<double>(melt.sd.size())};
    if (limit.strength && surface) reading = surface->read(*limit.strength, limit.is_max);
    double variance = square(reading.model_sd);
    for (std::size_t e = 0; e < melt.sd.size(); ++e) {
      if (reading.slopes[e] == 0) continue;
      if (!limit.strength) reading.mean += reading.slopes[e] * melt.mean[e];
      variance += square(reading.slopes[e] * melt.sd[e]);
    }
    reading.sd = has_value(reading.mean) ? std::sqrt(variance) : no_value;
    readings.push_back(std::move(reading));
  }
  return readings;
}

}  // namespace remelt::plan
