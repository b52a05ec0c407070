#include "remelt/model/heat_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/model/test_columns.hpp"

namespace remelt::model {
namespace {

constexpr Limits main_element_limits{0.05, 2.5, "wt%", "give wt%, such as 0.47, not a fraction"};
constexpr Limits other_element_limits{0, 2, "wt%", "give wt%; the model is for Al-Mg-Si alloys"};
constexpr Limits quench_limits{1e-4, 1e6, "K/s", "give a positive cooling rate, or none for water"};

/// A text column that passes through; nullptr if there is none.
const TextCells* remarks(const io::Records& records, std::string_view name) {
  const Column* const column = find_in_any_case(records, name);
  return column == nullptr ? nullptr : std::get_if<TextCells>(&column->cells);
}

/// Whether some columns may well be the ageing cycle, under names that could mean another step.
bool hints_at_cycle(const io::Records& records) {
  if (records.table.find("T_C") != nullptr && records.table.find("time_h") != nullptr) return true;
  return std::ranges::any_of(records.table.columns(), [](const Column& column) {
    const std::string name = io::lower_case(column.name);
    const auto holds = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    return (holds("oven") || holds("soak") || holds("hold")) && (holds("temp") || holds("time"));
  });
}

}  // namespace

HeatTable::HeatTable(const io::Records& heats, const std::optional<io::Records>& histories,
                     std::string_view spec)
    : records_(heats),
      histories_(histories),
      names_(heats.table.text("heat")),
      tempers_(remarks(heats, "temper")),
      specs_(heats.table.text("spec")),
      spec_(io::lower_case(spec)),
      quench_media_(remarks(heats, "quench")),
      solution_(heats, "solution_C", temperature_limits),
      quench_(heats, "quench_K_s", quench_limits),
      prestrain_(heats, "prestrain", strain_limits),
      storage_(heats, "natural_ageing_h", time_limits),
      ramp_(heats, "ramp_h", time_limits),
      first_temperature_(heats, "ageing_C", temperature_limits),
      first_time_(heats, "ageing_h", time_limits),
      second_temperature_(heats, "ageing2_C", temperature_limits),
      second_time_(heats, "ageing2_h", time_limits) {
  heats.require({"Mg", "Si"});
  if (histories_ && histories_->names_heats()) heats.require({"heat"});
  const auto has = [&](std::string_view column) { return heats.table.find(column) != nullptr; };
  if (!histories_ && hints_at_cycle(heats) && !has("ageing_C") && !has("ageing_h")) {
    // Most likely they are the ageing cycle, and a typical one must not take its place.
    heats.require({"ageing_C", "ageing_h"});
  }
  if (size() == 0) throw InputError(fmt::format("{} has no rows below its header", heats.source));
  for (const Element& element : elements) {
    const bool is_main = element.symbol == "Mg" || element.symbol == "Si";
    elements_.emplace_back(heats, element.symbol,
                           is_main ? main_element_limits : other_element_limits);
  }
}

HeatTable HeatTable::before_ageing(const io::Records& heats) {
  HeatTable table(heats, std::nullopt);
  table.before_ageing_ = true;
  return table;
}

}  // namespace remelt::model
