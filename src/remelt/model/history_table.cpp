#include "remelt/model/history_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/model/row_reader.hpp"

namespace remelt::model {
namespace {

/// Spreadsheets drop leading zeros.
std::string loose_name(std::string_view heat) {
  return io::lower_case(heat.substr(std::min(heat.find_first_not_of('0'), heat.size())));
}

}  // namespace

HistoryTable::HistoryTable(const io::Records& records)
    : names_heats_(records.table.text("heat") != nullptr), source_(records.source) {
  for (const std::string_view column : {"time_h", "T_C"}) {
    if (records.table.find(column) != nullptr) continue;
    throw InputError(fmt::format(
        "{}, line {}: missing column {}: head a history's columns with their units, as in time_h "
        "or \"Time (min)\", and T_C or \"Temp (F)\"",
        source_, records.header_line, column));
  }
  const TextCells* const heats = records.table.text("heat");
  const NumberColumn times(records, "time_h", time_limits);
  const NumberColumn temperatures(records, "T_C", temperature_limits);
  const NumberColumn strains(records, "prestrain", strain_limits);
  std::string_view heat;
  for (std::size_t row = 0; row < records.table.rows(); ++row) {
    // People write a heat's name once, on the first of its rows.
    if (heats != nullptr && !(*heats)[row].empty()) heat = (*heats)[row];
    if (names_heats_ && heat.empty()) {
      throw InputError(fmt::format("{}, {}: the cell is empty: name the heat on its first row",
                                   source_, records.locate(row, "heat")));
    }
    Entry& entry = entries_[std::string(heat)];
    RowReader reader(records, row);
    const HistoryPoint point{reader.required(times) * hour,
                             to_kelvin(reader.required(temperatures)),
                             value_or(reader.optional(strains), 0)};
    if (!entry.history.empty()) {
      const HistoryPoint& last = entry.history.back();
      if (point.time < last.time) {
        reader.add_fault("time_h", "time runs backwards: give the hours since the start, in order");
      }
      if (point.strain > 0 && point.strain == last.strain) {
        reader.add_fault("prestrain",
                         "it repeats the row above, which could mean one stretch or two: give each "
                         "strain once, on the row where it is applied");
      }
    }
    if (entry.fault.empty() && !reader.fault().empty()) {
      entry.fault = fmt::format("{}, {}", source_, reader.fault());
    }
    entry.history.push_back(point);
  }
  if (entries_.empty()) throw InputError(fmt::format("{} has no rows below its header", source_));
  for (auto& [name, entry] : entries_) {
    names_by_loose_name_.emplace(loose_name(name), name);
    if (entry.fault.empty() && entry.history.front().time == entry.history.back().time) {
      entry.fault = fmt::format(
          "{}, column time_h: no time passes: give one row for the start of each hold and one for "
          "its end",
          source_);
    }
  }
}

std::string_view HistoryTable::similar_name(std::string_view heat) const {
  const auto name = names_by_loose_name_.find(loose_name(heat));
  return name == names_by_loose_name_.end() ? std::string_view() : name->second;
}

const HistoryTable::Entry* HistoryTable::find(std::string_view heat) const {
  const auto entry = names_heats_ ? entries_.find(heat) : entries_.begin();
  return entry == entries_.end() ? nullptr : &entry->second;
}

}  // namespace remelt::model
