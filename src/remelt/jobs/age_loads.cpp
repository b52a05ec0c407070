#include "remelt/jobs/age_loads.hpp"

#include <fmt/format.h>

#include <map>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/model/heat_words.hpp"

namespace remelt::jobs {
namespace {

/// Why no cycle can be sought for a spec; empty if one can.
std::string obstacle(const HeatSpec& spec) {
  if (!spec.specification) return "it has no spec: give one, such as 6060-T66, or --min-rp02";
  const plan::Specification& wanted = *spec.specification;
  if (model::is_naturally_aged(io::lower_case(wanted.temper))) {
    return fmt::format("{} is not aged in an oven: judge it with `remelt predict`", wanted.name);
  }
  if (wanted.strength.any()) return "";
  return fmt::format("{} sets no strength: add a temper, or give --min-rp02", wanted.name);
}

}  // namespace

std::vector<AgedRow> read_unaged(Result& result, const model::HeatTable& table,
                                 const model::StrengthModel& model, const SpecOptions& options,
                                 const Control& control) {
  const io::Records& records = table.records();
  std::vector<HeatSpec> specs = heat_specs(result, records, options);
  if (specs.empty()) {
    throw InputError(
        "say what the heats must meet: give --spec, such as 6060-T66, or --min-rp02, or a column "
        "spec");
  }
  std::vector<model::HeatRow> heats =
      solve_rows(result, table, [](std::size_t, const model::DescribedHeat&) {}, control.silent());
  note_unmatched(result, model, heats);
  std::vector<AgedRow> rows;
  std::vector<std::string> faults;
  for (std::size_t i = 0; i < heats.size(); ++i) {
    AgedRow& row = rows.emplace_back(AgedRow{std::move(heats[i]), std::move(specs[i])});
    if (!row.heat.fault.empty()) continue;
    std::string fault = row.spec.fault;
    if (const std::string why = obstacle(row.spec); fault.empty() && !why.empty()) {
      if (!options.request.name.empty()) throw InputError(why);
      fault = fmt::format("{}: {}", records.locate(i, "spec"), why);
    }
    if (fault.empty()) continue;
    row.heat = {.fault = fault};
    faults.push_back(std::move(fault));
  }
  note_faults(result, records.source, faults, rows.size());
  return rows;
}

std::vector<OvenLoad> group_loads(std::vector<AgedRow>& rows, const Table& table, bool one_load) {
  const TextCells* const names = table.text("load");
  std::vector<OvenLoad> loads;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    AgedRow& row = rows[i];
    std::string name = one_load ? "all" : "";
    if (!one_load && names != nullptr) name = io::trim((*names)[i]);
    row.load = loads.size();
    if (!name.empty()) row.load = places.try_emplace(io::lower_case(name), row.load).first->second;
    if (row.load == loads.size()) loads.push_back({.name = name});
    if (!row.heat.fault.empty() || !row.heat.recipe) {
      ++loads[row.load].left_out;
      continue;
    }
    if (row.spec.chemistry == HeatSpec::Chemistry::fails) {
      ++loads[row.load].left_out;
      row.load = loads.size();
      loads.push_back({.off_chemistry = true});
    }
    OvenLoad& load = loads[row.load];
    load.rows.push_back(i);
    load.heats.push_back({row.heat.described, *row.heat.recipe, row.spec.specification->strength});
  }
  return loads;
}

}  // namespace remelt::jobs
