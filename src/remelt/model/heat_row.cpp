#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "remelt/io/text.hpp"
#include "remelt/model/heat_table.hpp"
#include "remelt/model/heat_words.hpp"
#include "remelt/wrought/cycle_summary.hpp"

namespace remelt::model {
namespace {

constexpr double typical_iron = 0.2;            // of commercial metal [wt%]
constexpr double typical_ageing_celsius = 185;  // a common T6 cycle
constexpr double typical_ageing_hours = 5;
constexpr double typical_t4_storage_hours = 168;  // T4 means naturally aged until nearly stable

constexpr double coldest_solution = to_kelvin(400);  // a history that starts colder is an oven's
constexpr double loading_time = 0.25 * hour;         // a log that is cold for less shows no storage

}  // namespace

/// The reading of one row.
class HeatTable::Row {
 public:
  Row(const HeatTable& table, std::size_t row)
      : table_(table), row_(row), reader_(table.records_, row) {}

  HeatRow read() && {
    result_.described.name = table_.name(row_);
    read_composition();
    const HistoryTable::Entry* const given =
        table_.histories_ ? table_.histories_->find(table_.name(row_)) : nullptr;
    if (table_.before_ageing_) {
      read_until_hold();
    } else if (given == nullptr) {
      read_recipe();
    } else {
      read_history(*given);
    }
    append_note(result_.fault, reader_.fault());
    return std::move(result_);
  }

 private:
  /// The value, or the typical one if it is absent.
  double or_typical(double value, Input input, double typical) {
    if (has_value(value)) return value;
    result_.described.assumed.add(input);
    std::string& text = result_.assumptions;
    if (!text.empty()) text += ", ";
    text += input_columns[static_cast<std::size_t>(input)];
    text += std::isinf(typical) ? " instant" : fmt::format(FMT_COMPILE(" {:.3g}"), typical);
    return typical;
  }

  [[nodiscard]] std::string remark(const TextCells* cells) const {
    return cells == nullptr ? "" : io::lower_case(io::trim((*cells)[row_]));
  }

  void read_composition() {
    Composition& alloy = result_.described.heat.composition;
    alloy.mg = reader_.required(table_.elements_[0]);
    alloy.si = reader_.required(table_.elements_[1]);
    for (std::size_t i = 2; i < elements.size(); ++i) {
      alloy.*elements[i].content = reader_.optional(table_.elements_[i]);
    }
    alloy.fe = or_typical(alloy.fe, Input::fe, typical_iron);
    alloy.mn = or_typical(alloy.mn, Input::mn, 0);
    alloy.cu = or_typical(alloy.cu, Input::cu, 0);
    alloy.cr = or_typical(alloy.cr, Input::cr, 0);
    for (const Element& element : elements) {
      alloy.*element.content = value_or(alloy.*element.content, 0);
    }
  }

  double read_quench_rate(double typical) {
    const double given = reader_.optional(table_.quench_);
    const std::string medium = has_value(given) ? "" : remark(table_.quench_media_);
    const double rate = medium.empty() ? typical : quench_rate_of(medium);
    if (std::isfinite(rate)) {
      append_note(result_.notes,
                  fmt::format("the quench {} is taken as {:g} K/s: give the rate as quench_K_s",
                              io::cite(medium), rate));
      return rate;
    }
    if (!has_value(rate)) {
      append_note(result_.notes,
                  "the column quench is not understood and a water quench is assumed: give the "
                  "rate as quench_K_s");
    }
    return or_typical(given, Input::quench, typical);
  }

  /// The temper that the row names or, failing that, its spec.
  [[nodiscard]] std::string temper() const {
    if (std::string own = remark(table_.tempers_); !own.empty()) return own;
    return table_.spec_.empty() ? remark(table_.specs_) : table_.spec_;
  }

  wrought::Recipe read_quench() {
    wrought::Recipe recipe;
    recipe.solution_temperature =
        to_kelvin(or_typical(reader_.optional(table_.solution_), Input::solution,
                             to_celsius(recipe.solution_temperature)));
    recipe.quench_rate = read_quench_rate(recipe.quench_rate);
    recipe.prestrain = value_or(reader_.optional(table_.prestrain_), 0);
    result_.described.heat.solution_temperature = recipe.solution_temperature;
    return recipe;
  }

  void read_recipe() {
    wrought::Recipe recipe = read_quench();
    const double celsius = reader_.optional(table_.first_temperature_);
    double hours = reader_.optional(table_.first_time_);
    if (!has_value(hours) && !has_value(celsius) && is_naturally_aged(temper())) {
      hours = 0;
      append_note(result_.notes, "not aged in an oven, as its temper says");
    }
    if (table_.histories_) explain_missing_history(has_value(hours));
    recipe.second = read_second_hold();
    const bool aged = hours != 0 || recipe.second.duration > 0;
    recipe.storage = hour * or_typical(reader_.optional(table_.storage_), Input::storage,
                                       aged ? recipe.storage / hour : typical_t4_storage_hours);
    const double ramp_hours = reader_.optional(table_.ramp_);
    if (aged) recipe.ramp = hour * or_typical(ramp_hours, Input::ramp, recipe.ramp / hour);
    if (hours != 0) {
      recipe.first = {
          to_kelvin(or_typical(celsius, Input::ageing_temperature, typical_ageing_celsius)),
          hour * or_typical(hours, Input::ageing_time, typical_ageing_hours)};
      if (!has_value(celsius) || !has_value(hours)) {
        append_note(result_.notes, fmt::format("ageing cycle not given in full: {:g} C for {:g} h "
                                               "is assumed",
                                               to_celsius(recipe.first.temperature),
                                               recipe.first.duration / hour));
      }
    }
    follow(recipe);
  }

  void read_until_hold() {
    wrought::Recipe recipe = read_quench();
    recipe.storage =
        hour * or_typical(reader_.optional(table_.storage_), Input::storage, recipe.storage / hour);
    recipe.ramp =
        hour * or_typical(reader_.optional(table_.ramp_), Input::ramp, recipe.ramp / hour);
    follow(recipe);
  }

  void follow(const wrought::Recipe& recipe) {
    result_.described.heat.history = history_of(recipe);
    result_.recipe = recipe;
  }

  void explain_missing_history(bool has_recipe) {
    const HistoryTable& histories = *table_.histories_;
    const std::string_view name = table_.name(row_);
    const std::string missing = fmt::format("{} has no history for '{}'", histories.source(), name);
    if (const std::string_view similar = histories.similar_name(name); !similar.empty()) {
      reader_.add_fault(
          "heat", fmt::format("{}, but one for '{}': write the name alike in both files", missing,
                              similar));
    } else if (has_recipe) {
      append_note(result_.notes, missing + ", so the row's own cycle is used");
    } else {
      reader_.add_fault("heat", missing + ": add one, or give ageing_h");
    }
  }

  wrought::Hold read_second_hold() {
    const double hours = reader_.optional(table_.second_time_);
    if (hours > 0) return {to_kelvin(reader_.required(table_.second_temperature_)), hours * hour};
    if (!has_value(hours) && reader_.optional(table_.second_temperature_) > 0) {
      reader_.add_fault("ageing2_h", "the second hold has a temperature but no time: give both");
    }
    return {};
  }

  /// The row's own columns supply what comes before a history that has no solution treatment.
  void read_history(const HistoryTable::Entry& given) {
    if (!given.fault.empty()) {
      reader_.add_fault("", "its history in " + given.fault);
      return;
    }
    wrought::Heat& heat = result_.described.heat;
    heat.solution_temperature = wrought::summarise(given.history).solution_temperature;
    if (heat.solution_temperature >= coldest_solution) {
      heat.history = given.history;
      if (reader_.optional(table_.prestrain_) > 0 && !strains(given.history)) {
        reader_.add_fault("prestrain", "the history includes the quench: give the strain there");
      }
      return;
    }
    wrought::Recipe before = read_quench();
    if (strains(given.history)) before.prestrain = 0;
    before.storage = storage_before(given.history);
    heat.history = history_of(before);
    const double shift = heat.history.back().time - given.history.front().time;
    for (HistoryPoint point : given.history) {
      point.time += shift;
      heat.history.push_back(point);
    }
  }

  /// The part of the heat's storage that the history does not show [s].
  double storage_before(const ThermalHistory& history) {
    const bool starts_cold = history.front().temperature <= wrought::storage_range;
    const double shown = starts_cold ? wrought::summarise(history).storage : 0;
    const double hours = reader_.optional(table_.storage_);
    if (shown >= loading_time && !has_value(hours)) return 0;
    const double whole = hour * or_typical(hours, Input::storage, wrought::Recipe().storage / hour);
    return std::max(0.0, whole - shown);
  }

  static bool strains(const ThermalHistory& history) {
    return std::ranges::any_of(history, [](const HistoryPoint& point) { return point.strain > 0; });
  }

  const HeatTable& table_;
  std::size_t row_;
  RowReader reader_;
  HeatRow result_;
};

HeatRow HeatTable::read(std::size_t row) const { return Row(*this, row).read(); }

}  // namespace remelt::model
