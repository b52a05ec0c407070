#include "remelt/io/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>
#include <variant>

#include "remelt/io/number_column.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// The rows whose cell says "Bal.", by column.
using Remainders = std::map<std::string, std::vector<std::size_t>>;

void set_numbers(const FileColumn& column, NumberColumn::Outcome outcome, Records& records) {
  for (const auto& [row, problem] : outcome.problems) {
    records.faults.emplace(
        row, Fault{column.name,
                   fmt::format("{}: {}", records.locate(row, printable(column.header)), problem)});
  }
  for (const std::string& note : outcome.notes) {
    records.notes.push_back(fmt::format("column {}: {}", cite(column.header), note));
  }
  if (!outcome.qualifiers.empty()) records.qualifiers[column.name] = std::move(outcome.qualifiers);
  const bool is_assumed = outcome.unit_assumed && column.header != column.name;
  records.headers.push_back({column.header, column.name, outcome.unit->name, true, is_assumed});
  records.table.set({column.name, std::move(outcome.cells)});
}

/// A remainder is 100 less the other contents, unless one of those is unreadable or a remainder.
void fill_remainders(const Remainders& remainders, const FileColumns& columns, Records& records) {
  for (const auto& [name, rows] : remainders) {
    std::vector<double> rest(rows.size(), 100);
    for (const FileColumn& column : columns) {
      if (!column.is_element() || column.name == name) continue;
      const NumberCells& other = *records.table.numbers(column.name);
      const auto also = remainders.find(column.name);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const bool is_open =
            other.unreadable.contains(rows[i]) ||
            (also != remainders.end() && std::ranges::binary_search(also->second, rows[i]));
        rest[i] -= is_open ? no_value : value_or(other.values[rows[i]], 0);
      }
    }
    NumberCells cells = *records.table.numbers(name);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rest[i] >= 0) cells.values[rows[i]] = without_rounding_error(rest[i]);
    }
    records.table.set({name, std::move(cells)});
  }
}

/// A column such as Mg_sd qualifies the cells of Mg that do not qualify themselves.
void apply_spreads(const FileColumns& columns, Records& records) {
  for (const FileColumn& column : columns) {
    if (!column.is_number() || column.meaning.column->spread_of == nullptr) continue;
    const std::string& element = column.meaning.column->spread_of->name;
    const NumberCells* contents = records.table.numbers(element);
    const std::vector<double>& spreads = records.table.numbers(column.name)->values;
    for (std::size_t row = 0; contents != nullptr && row < spreads.size(); ++row) {
      if (spreads[row] >= 0 && has_value(contents->values[row])) {
        records.qualifiers[element].emplace(row, Qualifier{Qualifier::Kind::spread, spreads[row]});
      }
    }
  }
}

/// A column that passes through, as numbers of a known one.
NumberColumn::Outcome read_as(const Meaning& meaning, const TextCells& cells, Marks marks) {
  NumberColumn column(meaning, cells.size(), true);
  for (std::size_t row = 0; row < cells.size(); ++row) column.add(cells[row]);
  return column.finish(marks);
}

/// "Si min" and "Si max" give a lot's range of Si, where it has no Si of its own.
void apply_ranges(const FileColumns& columns, Marks marks, Records& records) {
  std::map<std::string, std::map<std::string_view, std::vector<double>>> ends;  // by element
  for (const FileColumn& column : columns) {
    for (const std::string_view end : {"min", "max"}) {
      std::string header = lower_case(column.name);
      const std::size_t at = header.find(end);
      if (column.meaning.column != nullptr || at == std::string::npos) continue;
      const Meaning meaning = meaning_of(header.erase(at, end.size()), column.unit_cell);
      if (meaning.column == nullptr || !meaning.column->is_element || meaning.bad_unit) continue;
      ends[meaning.column->name][end] =
          read_as(meaning, *records.table.text(column.name), marks).cells.values;
    }
  }
  for (const auto& [element, both] : ends) {
    if (both.size() < 2) continue;
    const NumberCells* given = records.table.numbers(element);
    NumberCells cells = given != nullptr ? *given : NumberCells();
    cells.values.resize(records.lines.size(), no_value);
    for (std::size_t row = 0; row < cells.size(); ++row) {
      const double half = (both.at("max")[row] - both.at("min")[row]) / 2;
      if (has_value(cells.values[row]) || cells.unreadable.contains(row) || !(half >= 0)) continue;
      cells.values[row] = without_rounding_error(both.at("min")[row] + half);
      records.qualifiers[element][row] = {Qualifier::Kind::range, without_rounding_error(half)};
    }
    records.table.set({element, std::move(cells)});
    records.notes.push_back(fmt::format(
        "a lot with no {0} of its own has the range from {0} min to {0} max, taken at its middle",
        element));
  }
}

}  // namespace

void read_cells(const Grid& grid, const std::vector<std::size_t>& rows, const FileColumns& columns,
                Records& records) {
  const bool of_lots = is_yard(columns);
  std::vector<std::variant<TextCells, NumberColumn>> cells(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].is_number()) {
      cells[i].emplace<NumberColumn>(columns[i].meaning, rows.size(), of_lots);
    }
  }
  for (const std::size_t row : rows) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string_view cell = grid.at(row, i);
      if (auto* numbers = std::get_if<NumberColumn>(&cells[i])) {
        numbers->add(cell, grid.is_stored_number(row, i));
      } else {
        std::get<TextCells>(cells[i]).push_back(columns[i].meaning.column ? trim(cell) : cell);
      }
    }
  }
  Marks marks;
  for (const auto& column : cells) {
    if (const auto* numbers = std::get_if<NumberColumn>(&column)) {
      marks = {marks.point || numbers->marks().point, marks.comma || numbers->marks().comma};
    }
  }
  // Spreadsheets separate with semicolons where the comma is the decimal mark. Text in a workbook
  // may come from anywhere.
  if (!marks.any()) marks.point = grid.separator != ';' && grid.stored_numbers.empty();
  Remainders remainders;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const FileColumn& column = columns[i];
    if (auto* numbers = std::get_if<NumberColumn>(&cells[i])) {
      NumberColumn::Outcome outcome = numbers->finish(marks);
      if (!outcome.remainders.empty()) remainders[column.name] = std::move(outcome.remainders);
      set_numbers(column, std::move(outcome), records);
    } else {
      records.headers.push_back({column.header, column.name, "", column.meaning.column != nullptr});
      records.table.set({column.name, std::get<TextCells>(std::move(cells[i]))});
    }
  }
  fill_remainders(remainders, columns, records);
  apply_spreads(columns, records);
  if (of_lots) apply_ranges(columns, marks, records);
}

}  // namespace remelt::io
