#include "remelt/jobs/heat_details.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/wrought/ageing.hpp"

namespace remelt::jobs {
namespace {

/// Rows for each heat's items, after its name and its place in the table. One without items keeps
/// a row for the blank.
template <class Item, class Solve, class AddCells>
Result itemised(const HeatsInput& input, const Item& blank, const Solve& solve,
                const AddCells& add_cells, const Control& control) {
  constexpr std::size_t most_heats = 50'000;
  Result result = start_result(input);
  const model::HeatTable table(input.heats, input.histories);
  if (table.size() > most_heats) {
    throw InputError(
        fmt::format("{}: more than {} heats; give them in parts", input.heats.source, most_heats));
  }
  std::vector<std::vector<Item>> items(table.size());
  const std::vector<model::HeatRow> rows = solve_rows(
      result, table,
      [&](std::size_t i, const model::DescribedHeat& given) { items[i] = solve(given.heat); },
      control);
  const bool named = input.heats.table.text("heat") != nullptr;
  TableBuilder columns;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (items[i].empty()) items[i].push_back(blank);
    for (const Item& item : items[i]) {
      if (named) columns.text("heat", table.name(i));
      add_cells(columns.number("row", static_cast<double>(i)), item);
      columns.text("notes", rows[i].fault);
    }
  }
  result.rows = columns.finish();
  return result;
}

struct PhaseCohort {
  std::string_view phase;
  wrought::Cohort cohort{no_value, no_value};
};

void append_by_radius(std::vector<PhaseCohort>& all, std::string_view phase,
                      std::vector<wrought::Cohort> cohorts) {
  std::ranges::sort(cohorts, {}, &wrought::Cohort::radius);
  for (const wrought::Cohort& cohort : cohorts) all.push_back({phase, cohort});
}

}  // namespace

Result thermal_histories(const HeatsInput& input, const Control& control) {
  return itemised(
      input, HistoryPoint{no_value, no_value, no_value},
      [](const wrought::Heat& heat) { return heat.history; },
      [](TableBuilder& columns, const HistoryPoint& point) {
        columns.number("time_h", point.time / hour)
            .number("T_C", point.temperature - zero_celsius)
            .number("prestrain", point.strain);
      },
      control);
}

Result size_distributions(const HeatsInput& input, const model::StrengthModel& model,
                          const PredictOptions& options, const Control& control) {
  return itemised(
      input, PhaseCohort{},
      [&](const wrought::Heat& heat) {
        wrought::Microstructure end = wrought::age(model.parameters, heat, options.accuracy);
        std::vector<PhaseCohort> all;
        append_by_radius(all, "precipitates", std::move(end.precipitates.cohorts));
        append_by_radius(all, "clusters", std::move(end.clusters.cohorts));
        return all;
      },
      [](TableBuilder& columns, const PhaseCohort& item) {
        columns.text("phase", item.phase)
            .number("radius_nm", item.cohort.radius / nanometre)
            .number("number_m3", item.cohort.number);
      },
      control);
}

}  // namespace remelt::jobs
