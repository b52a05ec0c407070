#include "remelt/jobs/charge_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/model/row_reader.hpp"

namespace remelt::jobs {
namespace {

using plan::ChargeProblem;
using plan::JudgedCharge;
using plan::Limit;
using plan::Origin;

constexpr Digits shares = Digits::decimals(4);
constexpr Digits money = Digits::decimals(2);
constexpr Digits kilograms = Digits::decimals(1);

void add_totals(TableBuilder& table, const ChargeProblem& problem, const JudgedCharge& judged) {
  const double cost = problem.cost(judged.charge);
  table.number("scrap_share", problem.scrap_share(judged.charge), shares)
      .number("post_consumer_share", problem.share(judged.charge, Origin::post_consumer), shares)
      .number("cost", cost, money)
      .number("cost_per_t", 1e3 * cost / problem.metal_kg(judged.charge), money)
      .number("co2_kg", problem.co2_kg(judged.charge), kilograms)
      .number("joint_chance", judged.joint, shares);
}

Table summary(const ChargeProblem& problem, const ChargeFindings& findings) {
  TableBuilder table;
  const auto add = [&](std::string_view name, const JudgedCharge& judged, double simulated) {
    table.text("charge", name).number("metal_kg", problem.metal_kg(judged.charge), kilograms);
    add_totals(table, problem, judged);
    table.number("simulated", simulated, shares);
  };
  add("plan", findings.plan.best, findings.check.joint);
  if (findings.own) add("yard", *findings.own, no_value);
  return table.finish();
}

/// An element, a sum or a strength in one charge, against both its limits.
struct Standing {
  double mean = no_value;
  double sd = no_value;
  std::array<double, 2> bounds{no_value, no_value};
  std::array<double, 2> chances{no_value, no_value};
  std::array<double, 2> simulated{no_value, no_value};
};

Standing standing(const ChargeProblem& problem, const JudgedCharge& judged, const std::string& name,
                  const plan::Simulation* check) {
  Standing found;
  if (const std::size_t e = problem.yard.place_of(name); problem.yard.has(name)) {
    found.mean = judged.melt.mean[e];
    found.sd = has_value(found.mean) ? judged.melt.sd[e] : no_value;
  }
  for (std::size_t k = problem.order.limits.size(); k-- > 0;) {
    const Limit& limit = problem.order.limits[k];
    if (limit.name != name) continue;
    const std::size_t side = limit.is_max ? 1 : 0;
    found.mean = judged.readings[k].mean;
    found.sd = judged.readings[k].sd;
    found.bounds[side] = limit.bound;
    found.chances[side] = plan::chance_within(judged.readings[k].clearance(limit));
    if (check != nullptr) found.simulated[side] = check->chances[k];
  }
  return found;
}

/// No melt misses both sides.
double both(const std::array<double, 2>& chances) {
  const auto [above_min, below_max] = chances;
  if (!has_value(above_min) || !has_value(below_max)) return value_or(above_min, below_max);
  return std::max(above_min + below_max - 1, 0.0);
}

Table standings(const ChargeProblem& problem, const ChargeFindings& findings, bool of_strength) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  };
  if (!of_strength) std::ranges::for_each(problem.yard.symbols, add);
  for (const Limit& limit : problem.order.limits) {
    if (limit.strength.has_value() == of_strength) add(limit.name);
  }
  if (!of_strength) std::ranges::for_each(problem.order.unchecked, add);
  const Digits digits = of_strength ? Digits::decimals(1) : Digits::decimals(5);
  TableBuilder table;
  for (const std::string& name : names) {
    const Standing planned = standing(problem, findings.plan.best, name, &findings.check);
    table.text("name", name)
        .number("mean", planned.mean, digits)
        .number("sd", planned.sd, digits)
        .number("min", planned.bounds[0], Digits::significant(6))
        .number("max", planned.bounds[1], Digits::significant(6))
        .number("chance_min", planned.chances[0], shares)
        .number("chance_max", planned.chances[1], shares)
        .number("chance", both(planned.chances), shares)
        .number("simulated", both(planned.simulated), shares);
    if (!findings.own) continue;
    const Standing own = standing(problem, *findings.own, name, nullptr);
    table.number("yard_mean", own.mean, digits)
        .number("yard_sd", own.sd, digits)
        .number("yard_chance", both(own.chances), shares);
  }
  return table.finish();
}

Table binding(const ChargeProblem& problem, const plan::ChargePlan& plan) {
  TableBuilder table;
  const auto add = [&](std::string_view name, std::string_view side, double bound,
                       std::string_view unit, double worth, double step) {
    if (worth <= 0) return;
    table.text("name", name)
        .text("side", side)
        .number("bound", bound, Digits::significant(8))
        .number("eased_by", step, Digits::significant(1))
        .text("unit", unit)
        .number("worth", worth * step, money);
  };
  for (std::size_t k = 0; k < plan.limit_worth.size(); ++k) {
    const Limit& limit = problem.order.limits[k];
    const double step = std::pow(10, std::floor(std::log10(limit.scale()) + 1e-9) - 1);
    add(limit.name, limit.side(), limit.bound, limit.unit(), plan.limit_worth[k],
        limit.strength ? 1 : std::min(step, 0.01));
  }
  for (std::size_t i = 0; i < plan.stock_worth.size(); ++i) {
    const plan::Lot& lot = problem.yard.lots[i];
    add(lot.name, "stock", lot.stock_kg, "kg", plan.stock_worth[i],
        lot.origin == Origin::addition ? 1 : 100);
  }
  return table.finish();
}

Table origins(const ChargeProblem& problem, const ChargeFindings& findings) {
  TableBuilder table;
  const plan::Charge& charge = findings.plan.best.charge;
  for (std::size_t i = 0; i < plan::origin_names.size(); ++i) {
    const auto origin = static_cast<Origin>(i);
    if (std::ranges::count(problem.yard.lots, origin, &plan::Lot::origin) == 0) continue;
    const double share = problem.share(charge, origin);
    table.text("origin", plan::origin_names[i])
        .number("metal_kg", share * problem.metal_kg(charge), kilograms)
        .number("share", share, shares);
    if (findings.own) {
      table.number("yard_share", problem.share(findings.own->charge, origin), shares);
    }
  }
  return table.finish();
}

}  // namespace

Table lot_table(const ChargeProblem& problem, const ChargeFindings& findings) {
  TableBuilder table;
  const Digits weighed = Digits::decimals(findings.plan.decimals);
  for (std::size_t i = 0; i < problem.yard.lots.size(); ++i) {
    const plan::Lot& lot = problem.yard.lots[i];
    if (lot.origin == Origin::heel) continue;
    const double kg = findings.plan.best.charge[i];
    const auto times = [&](double per_kg) { return kg > 0 ? kg * per_kg : 0; };
    const bool failed = !lot.left_out.empty() && !lot.fault.empty();
    std::string notes = lot.left_out.empty() ? "" : "left out: " + lot.left_out;
    model::append_note(notes, lot.fault);
    table.text("lot", lot.name)
        .text("origin", plan::origin_names[static_cast<std::size_t>(lot.origin)])
        .number("charge_kg", failed ? no_value : kg, weighed)
        .number("metal_kg", times(lot.metal_yield), weighed)
        .number("cost", times(lot.price_per_t / 1e3), money)
        .number("co2_kg", times(lot.co2_kg_per_kg), kilograms)
        .number("stock_kg", std::isinf(lot.stock_kg) ? no_value : lot.stock_kg);
    if (findings.own) table.number("yard_charge_kg", lot.charge_kg);
    table.text("notes", notes);
  }
  return table.finish();
}

std::vector<Section> charge_sections(const ChargeProblem& problem, const ChargeFindings& findings) {
  constexpr std::array<std::string_view, 3> gains{"money", "kg of CO2e",
                                                  "kg of post-consumer metal"};
  TableBuilder trade_off;
  for (const JudgedCharge& point : findings.plan.trade_off) add_totals(trade_off, problem, point);
  return {
      {"summary", "Totals; shares are of the metal", summary(problem, findings)},
      {"chemistry", "Chemistry of the melt, in wt%", standings(problem, findings, false)},
      {"strength", "Strength of one test, in MPa", standings(problem, findings, true)},
      {"binding",
       fmt::format("Limits that bind, and what easing each is worth at the margin, in {}",
                   gains[static_cast<std::size_t>(problem.order.objective)]),
       binding(problem, findings.plan)},
      {"origins", "Metal by origin", origins(problem, findings)},
      {"trade_off", "The cheapest charge at each share of scrap", trade_off.finish()},
  };
}

}  // namespace remelt::jobs
