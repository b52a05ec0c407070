#include "remelt/jobs/charge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/jobs/charge_tables.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/plan/charge_strength.hpp"

namespace remelt::jobs {
namespace {

using plan::ChargeProblem;

ChargeProblem read_problem(const ChargeInput& input, const model::StrengthModel& model,
                           const ChargeOptions& options) {
  plan::Yard yard = plan::read_yard(input.yard);
  plan::Order order = plan::read_order(input.order, input.order_source, yard, options.standards);
  order.confidence = options.confidence.value_or(order.confidence);
  if (!has_value(order.confidence) || order.confidence < 0.5 || order.confidence > 0.9999) {
    throw InputError("the confidence must be from 0.5 to 0.9999: give a share, such as 0.95");
  }
  return {std::move(yard), std::move(order), model};
}

std::optional<plan::JudgedCharge> own_charge(const ChargeProblem& problem) {
  plan::Charge charge;
  bool given = false;
  for (const plan::Lot& lot : problem.yard.lots) {
    charge.push_back(lot.charge_kg);
    given = given || (lot.charge_kg > 0 && lot.origin != plan::Origin::heel);
  }
  return given ? std::optional(plan::judge(problem, std::move(charge))) : std::nullopt;
}

/// The reader's notes, with one in place of those on each column's spreads and ranges.
std::vector<std::string> reading_notes(const io::Records& yard) {
  std::vector<std::string> notes = yard.notes;
  const auto folded = std::erase_if(notes, [](const std::string& note) {
    return note.ends_with("taken as one standard deviation") ||
           note.ends_with("taken at its middle");
  });
  if (folded > 0) {
    notes.emplace_back(
        "For a content, ± is one standard deviation and a range is an even spread. Any other "
        "figure is taken at its middle.");
  }
  return notes;
}

std::string_view all_limits(const plan::Order& order) {
  return order.unchecked.empty() ? "all limits" : "the checked limits";
}

void note_lots(Result& result, const ChargeProblem& problem) {
  constexpr std::size_t most_named = 10;
  std::vector<std::string> faults;
  std::size_t left_out = 0;
  for (const plan::Lot& lot : problem.yard.lots) {
    if (lot.left_out.empty()) continue;
    if (!lot.fault.empty()) {
      faults.push_back(lot.fault);
    } else if (lot.left_out.starts_with("no figure") && ++left_out <= most_named) {
      result.notes.push_back(fmt::format("{} is left out: it has {}.", lot.name, lot.left_out));
    }
  }
  if (left_out > 0)
    result.facts.emplace_back("lots_without_figures", static_cast<double>(left_out));
  if (left_out > most_named) {
    result.notes.push_back(fmt::format("So are {} more lots.", left_out - most_named));
  }
  note_faults(result, problem.yard.source, faults, problem.yard.lots.size());
}

bool takes_scrap_as_exact(const ChargeProblem& problem, const plan::Charge& charge) {
  for (std::size_t i = 0; i < charge.size(); ++i) {
    const plan::Lot& lot = problem.yard.lots[i];
    if (charge[i] > 0 && lot.is_scrap() && !lot.has_spread) return true;
  }
  return false;
}

void note_plan(Result& result, const ChargeProblem& problem, const ChargeFindings& findings) {
  const plan::Order& order = problem.order;
  const plan::JudgedCharge& best = findings.plan.best;
  if (order.strength.any()) {
    const model::AssessedHeat heat(problem.model->parameters,
                                   plan::heat_of(problem, best.melt.mean));
    if (!heat.note().empty()) result.notes.push_back(fmt::format("Strength: {}.", heat.note()));
  }
  if (!order.unchecked.empty()) {
    result.notes.push_back(fmt::format(
        "NOT CHECKED: the alloy limits {}, for which no lot has a figure. No chance here covers "
        "them: add their columns to the yard.",
        fmt::join(order.unchecked, ", ")));
  }
  if (takes_scrap_as_exact(problem, best.charge)) {
    result.notes.emplace_back(
        "Charged scrap has no spread, so the plan keeps no margin for it and the chances hold only "
        "if its analysis is exact. Give one, as in 0.45 ± 0.02.");
  }
  if (!has_value(problem.co2_kg(best.charge))) {
    result.notes.emplace_back(
        "No CO2e is given: it needs your co2_kg_per_kg for each charged lot.");
  }
  result.notes.push_back(fmt::format(
      "The confidence of {:g} holds for {}. The chance of meeting {} together is {:.3f}; "
      "a Monte Carlo check gives {:.3f}.",
      order.confidence,
      order.joint ? fmt::format("{} jointly", all_limits(order)) : "each limit alone",
      all_limits(order), best.joint, findings.check.joint));
}

void add_facts(Result& result, const ChargeProblem& problem, const ChargeFindings& findings) {
  const plan::Order& order = problem.order;
  const plan::Charge& charge = findings.plan.best.charge;
  const auto add = [&](const char* key, double value, double per_unit) {
    result.facts.emplace_back(key, std::round(value * per_unit) / per_unit);
  };
  add("cost", problem.cost(charge), 100);
  add("metal_kg", problem.metal_kg(charge), 1e3);
  add("co2_kg", problem.co2_kg(charge), 10);
  add("scrap_share", problem.scrap_share(charge), 1e4);
  add("post_consumer_share", problem.share(charge, plan::Origin::post_consumer), 1e4);
  add("joint_chance", findings.plan.best.joint, 1e4);
  add("simulated_chance", findings.check.joint, 1e4);
  result.facts.insert(
      result.facts.end(),
      {{"confidence", order.confidence},
       {"chance", order.joint ? "joint" : "per-limit"},
       {"objective", std::string(plan::objective_names[static_cast<std::size_t>(order.objective)])},
       {"unchecked", fmt::format("{}", fmt::join(order.unchecked, ", "))}});
}

std::string title_of(const plan::Order& order) {
  constexpr std::array<std::string_view, 3> aims{"Cheapest", "Lowest-CO2e", "Most post-consumer"};
  return fmt::format(
      "{} {}{}{}, at a confidence of {:g} {}{}{}", aims[static_cast<std::size_t>(order.objective)],
      has_value(order.metal_kg) ? "charge" : "correction", order.product.empty() ? "" : " for ",
      order.product, order.confidence,
      order.joint ? fmt::format("for {} jointly", all_limits(order)) : "for each limit",
      order.unchecked.empty() ? "" : "; not checked: ", fmt::join(order.unchecked, ", "));
}

}  // namespace

Result charge(const ChargeInput& input, const model::StrengthModel& model,
              const ChargeOptions& options, const Control& control) {
  const ChargeProblem problem = read_problem(input, model, options);
  ChargeFindings findings{.plan = plan::plan_charge(problem, control), .own = own_charge(problem)};
  findings.check = plan::simulate(problem, findings.plan.best.charge, control);

  Result result{.title = title_of(problem.order),
                .rows = lot_table(problem, findings),
                .sections = charge_sections(problem, findings),
                .notes = reading_notes(input.yard)};
  for (const auto* notes : {&problem.yard.notes, &problem.order.notes}) {
    result.notes.insert(result.notes.end(), notes->begin(), notes->end());
  }
  if (problem.order.strength.any()) std::ignore = use_model(result, model, std::nullopt);
  add_facts(result, problem, findings);
  note_lots(result, problem);
  note_plan(result, problem, findings);
  return result;
}

}  // namespace remelt::jobs
