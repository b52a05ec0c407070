#include "remelt/jobs/age.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/jobs/age_tables.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/plan/pass_chance.hpp"

namespace remelt::jobs {
namespace {

constexpr std::size_t most_mapped = 6;  // loads with a chance map

/// Finds a load's cycle, and predicts each of its heats after it.
void plan_load(OvenLoad& load, std::span<AgedRow> rows, const model::StrengthModel& model,
               learn::Method method, const plan::AgeingLimits& limits, bool mapped,
               const Control& control) {
  const plan::ChanceCurve curve = plan::least_chance(model, method, load.heats, control);
  load.plan = plan_ageing(curve, limits, plan::smoothness_of(method));
  if (mapped && !load.off_chemistry) load.map = chance_map(curve, limits);
  for (std::size_t i = 0; i < load.rows.size(); ++i) {
    const plan::UnagedHeat& heat = load.heats[i];
    const model::DescribedHeat aged = heat.aged(load.plan.cycle.celsius, load.plan.cycle.hours);
    AgedRow& row = rows[load.rows[i]];
    row.strength = StrengthRow(model, method, aged, {model.parameters, aged});
    row.chance = pass_chance(model, row.strength.predicted, heat.limits);
  }
}

void note_terms(Result& result, const AgeFindings& found) {
  const plan::AgeingLimits& limits = found.limits;
  result.facts.emplace_back("confidence", limits.confidence);
  result.notes.push_back(fmt::format(
      "Searched {:g} to {:g} C and {:g} to {:g} h for a chance of {:g} % that a tensile test "
      "passes. Hours count from when the metal is at temperature, after ramp_h.",
      limits.celsius.low, limits.celsius.high, limits.hours.low, limits.hours.high,
      100 * limits.confidence));
  if (std::ranges::any_of(found.loads, [](const OvenLoad& load) { return load.rows.size() > 1; })) {
    result.facts.emplace_back("confidence_for", "each heat of a load");
    result.notes.emplace_back(
        "The confidence holds for each heat of a load. The chance that all pass is lower.");
  }
  const auto assumes = [&](model::Input input) {
    return std::ranges::any_of(
        found.rows, [&](const AgedRow& row) { return row.heat.described.assumed.has(input); });
  };
  if (assumes(model::Input::quench)) {
    result.notes.emplace_back("A water quench is assumed where quench_K_s is not given.");
  }
  if (assumes(model::Input::ramp)) {
    result.notes.push_back(
        fmt::format("A heat-up of {:g} minutes is assumed where ramp_h is not given.",
                    wrought::Recipe().ramp / 60));
  }
  const Table& theirs = found.table.records().table;
  if (std::ranges::any_of(std::array{"ageing_C", "ageing_h", "ageing2_C", "ageing2_h"},
                          [&](const char* column) { return theirs.find(column) != nullptr; })) {
    result.notes.emplace_back(
        "The table's own ageing columns are not used; their names gain the suffix _input.");
  }
}

void note_verdicts(Result& result, const AgeFindings& found, const model::StrengthModel& model) {
  std::size_t unsafe = 0;
  std::size_t off_chemistry = 0;
  std::size_t incomplete = 0;
  for (const AgedRow& row : found.rows) {
    if (!row.heat.fault.empty()) continue;
    const OvenLoad& load = found.loads[row.load];
    if (!load.safe()) ++(load.off_chemistry ? off_chemistry : unsafe);
    if (row.spec.chemistry == HeatSpec::Chemistry::incomplete) ++incomplete;
  }
  result.failed_rows += unsafe + off_chemistry;
  if (unsafe > 0) {
    result.notes.push_back(fmt::format(
        "No cycle is safe for {} of {} rows; best_p_pass is their best chance.{}", unsafe,
        found.rows.size(),
        model.trained() ? ""
                        : " The physics alone has a wide interval, which a model from `remelt "
                          "train` narrows."));
  }
  if (off_chemistry > 0) {
    result.facts.emplace_back("failed_analyses", static_cast<double>(off_chemistry));
    result.notes.push_back(fmt::format(
        "The chemistry fails the spec in {} of {} rows, and no cycle mends that. To age them for "
        "strength alone, give --min-rp02 and --min-rm in place of the spec.",
        off_chemistry, found.rows.size()));
  }
  if (incomplete > 0) {
    result.facts.emplace_back("incomplete_analyses", static_cast<double>(incomplete));
    result.notes.push_back(fmt::format(
        "The analysis leaves a limit open in {} of {} rows. There p_pass is for strength alone.",
        incomplete, found.rows.size()));
  }
}

}  // namespace

Result age(const io::Records& heats, const model::StrengthModel& model, const AgeOptions& options,
           const Control& control) {
  options.limits.check();
  Result result{.notes = heats.notes};
  const learn::Method method = use_model(result, model, options.method);
  const model::HeatTable table = model::HeatTable::before_ageing(heats);
  std::vector<AgedRow> rows = read_unaged(result, table, model, options.spec, control);
  std::vector<OvenLoad> loads = group_loads(rows, heats.table, options.one_load);
  std::vector<std::string> faults(rows.size());
  parallel_for(
      loads.size(),
      [&](std::size_t i) {
        OvenLoad& load = loads[i];
        if (load.rows.empty()) return;
        try {
          plan_load(load, rows, model, method, options.limits, i < most_mapped, control);
        } catch (const SolveError& error) {
          for (const std::size_t row : load.rows) {
            faults[row] = fmt::format("line {}: {}: check the temperatures and times",
                                      heats.lines[row], error.what());
            rows[row].heat = {.fault = faults[row]};
          }
          load = {};
        }
      },
      control, "Searching cycles");
  std::erase(faults, "");
  note_faults(result, heats.source, faults, rows.size());

  const AgeFindings found{table, rows, loads, options.limits};
  note_terms(result, found);
  note_verdicts(result, found, model);
  result.rows = cycles_table(found, model, method);
  result.sections.push_back({"window", "Safe holds at each temperature", window_table(found)});
  result.sections.push_back({"chance_map", "Chance of passing", chance_map_table(found), true});
  return result;
}

}  // namespace remelt::jobs
