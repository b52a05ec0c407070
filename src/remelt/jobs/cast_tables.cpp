#include "remelt/jobs/cast_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/jobs/cast_fields.hpp"

namespace remelt::jobs {
namespace {

constexpr Digits digits = Digits::significant(4);

void add_row(TableBuilder& table, std::string_view name, const cast::Vector& place,
             const FreezingFigures& figures) {
  table.text("name", name);
  for (const FigureName& one : figure_names) table.number(one.name, figures.*one.figure, digits);
  table.number("x_mm", 1e3 * place[0], Digits::decimals(2))
      .number("y_mm", 1e3 * place[1], Digits::decimals(2))
      .number("z_mm", 1e3 * place[2], Digits::decimals(2));
}

Table probe_table(const SolvedCase& run) {
  TableBuilder table;
  for (std::size_t i = 0; i < run.solved.probes.size(); ++i) {
    add_row(table, run.given.probe_names[i], run.given.casting.probes[i],
            figures_of(run.solved.probes[i].freezing, run.given));
  }
  return table.finish();
}

Table place_table(const SolvedCase& run) {
  TableBuilder table;
  for (std::size_t i = 0; i < run.places.cells.size(); ++i) {
    const cast::MetalCell& cell = run.solved.cells[run.places.cells[i]];
    const auto at = run.grid.place(cell.cell);
    cast::Vector centre;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      centre[axis] = run.grid.edges[axis][at[axis]] + (run.grid.width(axis, at[axis]) / 2);
    }
    add_row(table, fmt::format("last {}", i + 1), centre, figures_of(cell.freezing, run.given));
  }
  return table.finish();
}

Table summary_table(const SolvedCase& run) {
  const auto count = [](std::size_t number) { return static_cast<double>(number); };
  const Digits whole = Digits::decimals(0);
  const cast::FreezingPath& path = run.given.path();
  return TableBuilder()
      .number("cells", count(run.grid.cells()), whole)
      .number("metal_cells", count(run.solved.cells.size()), whole)
      .number("cell_mm", 1e3 * run.given.cell, digits)
      .number("volume_cm3", 1e6 * run.volume, Digits::significant(5))
      .number("volume_kept", run.volume / run.given.survey.volume, Digits::decimals(4))
      .number("liquidus_C", to_celsius(path.liquidus()), Digits::decimals(1))
      .number("solidus_C", to_celsius(path.solidus()), Digits::decimals(1))
      .number("steps", count(run.solved.steps), whole)
      .number("frozen_at_s", run.solved.cells[run.places.cells.front()].freezing.solidus_time,
              digits)
      .number("energy_error", run.solved.energy_error, Digits::significant(2))
      .finish();
}

Table curve_table(const SolvedCase& run) {
  Table table;
  table.set_numbers("time_s", run.solved.times, Digits::significant(7));
  for (std::size_t i = 0; i < run.solved.probes.size(); ++i) {
    std::vector<double> celsius = run.solved.probes[i].temperature;
    std::ranges::transform(celsius, celsius.begin(), to_celsius);
    table.set_numbers(run.given.probe_names[i] + "_C", std::move(celsius), Digits::decimals(2));
  }
  return table;
}

void add_notes(const SolvedCase& run, std::vector<std::string>& notes) {
  const model::CastCase& given = run.given;
  if (const auto thin = cast::thin_walls(given.survey, given.cell)) {
    notes.push_back(
        fmt::format("Walls under two cells thick make up {:.3g} % of the surface; the thinnest is "
                    "{:.3g} mm, at {} mm. Results there are rough: cell_mm = {:.2g} resolves it.",
                    100 * thin->surface_share, 1e3 * thin->thinnest, model::in_mm(thin->place),
                    1e3 * thin->thinnest / 4));
  }
  if (const double kept = run.volume / given.survey.volume; std::abs(kept - 1) > 0.02) {
    notes.push_back(
        fmt::format("The grid holds {:.1f} % of the part's volume: lower cell_mm.", 100 * kept));
  }
  if (given.casting.fill_time > 0) {
    notes.emplace_back(
        "The fill is a level that rises quietly from the bottom, not a flow solution: it shows no "
        "turbulence, gating or trapped air.");
  }
  if (run.solved.coldest_front < given.path().liquidus()) {
    notes.push_back(fmt::format(
        "The rising front fell to {:.0f} C, below the liquidus of {:.0f} C, so a misrun or cold "
        "shut is possible: pour hotter or faster, or heat the mould.",
        to_celsius(run.solved.coldest_front), to_celsius(given.path().liquidus())));
  }
  if (std::isnan(run.solved.cells[run.places.cells.front()].freezing.solidus_time)) {
    notes.push_back(
        fmt::format("At end_s = {:g}, {:.3g} % of the casting is still liquid; what has not frozen "
                    "has no result.",
                    given.end_time, 100 * run.solved.liquid_share));
  }
  if (run.places.found > run.places.cells.size()) {
    notes.push_back(fmt::format("Of {} separate pools, the last {} are listed.", run.places.found,
                                run.places.cells.size()));
  }
}

void add_sdas_notes(const model::CastCase& given, Result& result) {
  std::string meaning =
      "cooling_rate_K_s is the freezing range over solidification_s. sdas_baseline_um is 7.93 "
      "t^(1/3), whatever the chemistry.";
  if (given.sdas) {
    const cast::SdasLaw law = given.sdas->law();
    result.facts.emplace_back("law", std::string(name_of(law)));
    meaning += fmt::format(
        " sdas_um is {:.3f} times that for this melt; sdas_low to sdas_high is its 90 % interval.",
        given.sdas->factor(law));
  }
  result.notes.push_back(std::move(meaning));
  if (!given.doubt.is_none()) {
    result.notes.push_back(fmt::format(
        "What was assumed of the mould, chills and cores could make the freezing times {:.2f} to "
        "{:.2f} times these. The SDAS intervals allow for that: give those values to narrow them.",
        given.doubt.low, given.doubt.high));
  }
  const std::vector<double>& times = result.rows.numbers("solidification_s")->values;
  for (std::size_t row = 0; row < times.size(); ++row) {
    const std::string note = has_value(times[row]) ? model::freezing_time_note(times[row]) : "";
    if (note.empty()) continue;
    result.notes.push_back(
        fmt::format("SDAS is extrapolated, first in row {}: {}.", row + 1, note));
    return;
  }
}

}  // namespace

Result cast_result(const SolvedCase& run) {
  const bool has_probes = !run.solved.probes.empty();
  constexpr const char* places_title = "The last places to freeze";
  Result result{.title = has_probes ? "Probes" : places_title,
                .rows = has_probes ? probe_table(run) : place_table(run),
                .facts = {{"model", "enthalpy finite volumes"}},
                .notes = run.given.notes};
  result.sections.push_back({"summary", "Summary", summary_table(run)});
  result.sections.push_back({"last_places", places_title, place_table(run), !has_probes});
  result.sections.push_back({"cooling_curves", "Cooling curves", curve_table(run), true});
  add_notes(run, result.notes);
  add_sdas_notes(run.given, result);
  return result;
}

}  // namespace remelt::jobs
