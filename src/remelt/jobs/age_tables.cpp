#include "remelt/jobs/age_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/jobs/heats_input.hpp"

namespace remelt::jobs {
namespace {

constexpr Digits chance_digits = Digits::decimals(4);

std::string heat_name(const AgeFindings& found, std::size_t row) {
  const std::string_view name = found.table.name(row);
  return name.empty() ? fmt::format("line {}", found.table.records().lines[row])
                      : std::string(name);
}

/// What a reader must know of a load's cycle, for the notes of each of its heats.
std::string load_notes(const AgeFindings& found, const OvenLoad& load) {
  if (load.rows.empty()) return "";
  const plan::Cycle& cycle = load.plan.cycle;
  if (load.off_chemistry) {
    return fmt::format(
        "NO SAFE CYCLE: the chemistry fails; for strength alone, {:g} C for {:g} h gives {:.2f} %",
        cycle.celsius, cycle.hours, 100 * cycle.chance);
  }
  std::string notes;
  if (!load.plan.safe) {
    // Never rounded up to the confidence that it misses.
    const double asked = 100 * found.limits.confidence;
    notes = fmt::format(
        "NO SAFE CYCLE: the best chance within the oven's limits is {:.2f} %, at {:g} C for {:g} "
        "h, "
        "and {:g} % is asked",
        std::min(100 * cycle.chance, asked - 0.01), cycle.celsius, cycle.hours, asked);
  }
  if (load.plan.safe && cycle.hours == found.limits.hours.low) {
    notes = "this is the shortest hold that --hours allows";
  } else if (load.rows.size() > 1) {
    const std::size_t weakest =
        std::ranges::min(load.rows, {}, [&](std::size_t row) { return found.rows[row].chance; });
    model::append_note(notes, fmt::format("the load is limited by {}", heat_name(found, weakest)));
  }
  if (load.left_out > 0) {
    model::append_note(
        notes, fmt::format("the cycle does not cover the load's failed rows ({})", load.left_out));
  }
  return notes;
}

void add_load_cells(TableBuilder& table, const AgeFindings& found, const OvenLoad& load,
                    bool any_shared) {
  table.text("heat", load.name.empty() ? heat_name(found, load.rows.front()) : "");
  if (any_shared) table.text("load", load.name);
}

bool any_shared(const AgeFindings& found) {
  return std::ranges::any_of(found.loads, [](const OvenLoad& load) { return !load.name.empty(); });
}

}  // namespace

Table cycles_table(const AgeFindings& found, const model::StrengthModel& model,
                   learn::Method method) {
  std::vector<std::string> notes_of_load(found.loads.size());
  std::ranges::transform(found.loads, notes_of_load.begin(),
                         [&](const OvenLoad& load) { return load_notes(found, load); });
  const Table& theirs = found.table.records().table;
  TableBuilder table;
  for (const AgedRow& row : found.rows) {
    const bool sound = row.heat.fault.empty();
    const OvenLoad& load = found.loads[row.load];
    const plan::AgeingPlan& plan = load.plan;
    const bool safe = sound && load.safe();
    const plan::Cycle cycle{plan.cycle.celsius, plan.cycle.hours,
                            load.off_chemistry ? 0 : row.chance};
    const plan::Cycle chosen = safe ? cycle : plan::Cycle();
    const plan::Cycle best = sound && !safe ? cycle : plan::Cycle();
    table.number("ageing_C", chosen.celsius).number("ageing_h", chosen.hours);
    // A second hold of theirs is set aside too, or `predict` would add it to the cycle.
    for (const char* const column : {"ageing2_C", "ageing2_h"}) {
      if (theirs.find(column) != nullptr) table.number(column, no_value);
    }
    table.number("p_pass", chosen.chance, chance_digits)
        .number("latest_h", safe ? plan.latest_hours : no_value)
        .text("chemistry", sound ? name_of(row.spec.chemistry) : "");
    add_strength_cells(table, safe ? row.strength : StrengthRow(), model, method);
    table.number("best_p_pass", best.chance, chance_digits)
        .number("best_C", best.celsius)
        .number("best_h", best.hours);
    std::string notes;
    if (sound) {
      notes = notes_of_load[row.load];
      model::append_note(notes, row.spec.notes);
      model::append_note(notes, row.strength.notes);
    }
    add_note_cells(table, row.heat, notes);
  }
  return joined(theirs, table.finish());
}

Table window_table(const AgeFindings& found) {
  const bool shared = any_shared(found);
  TableBuilder table;
  for (const OvenLoad& load : found.loads) {
    if (!load.safe()) continue;
    for (const plan::SafeSpan& span : load.plan.window) {
      add_load_cells(table, found, load, shared);
      table.number("ageing_C", span.celsius)
          .number("earliest_h", span.hours.low)
          .number("latest_h", span.hours.high);
    }
  }
  Table window = table.finish();
  if (window.rows() > 0) return window;
  for (const char* const column : {"heat", "ageing_C", "earliest_h", "latest_h"}) {
    window.set_numbers(column, {});  // A reader of the file still needs its header.
  }
  return window;
}

Table chance_map_table(const AgeFindings& found) {
  const bool shared = any_shared(found);
  TableBuilder table;
  for (const OvenLoad& load : found.loads) {
    for (const plan::Cycle& cycle : load.map) {
      add_load_cells(table, found, load, shared);
      table.number("ageing_C", cycle.celsius)
          .number("ageing_h", cycle.hours)
          .number("p_pass", cycle.chance, chance_digits);
    }
  }
  return table.finish();
}

}  // namespace remelt::jobs
