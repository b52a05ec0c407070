#include "remelt/io/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <variant>

#include "remelt/core/error.hpp"
#include "remelt/io/file_columns.hpp"
#include "remelt/io/files.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/number_column.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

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

void read_cells(const Grid& grid, const Layout& layout, const FileColumns& columns,
                Records& records) {
  const bool of_lots = is_yard(columns);
  std::vector<std::variant<TextCells, NumberColumn>> cells(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].is_number()) {
      cells[i].emplace<NumberColumn>(columns[i].meaning, layout.rows.size(), of_lots);
    }
  }
  for (const std::size_t row : layout.rows) {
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
}

void set_constant(const std::string& given, const std::string& text, Records& records) {
  const std::string option = "--set " + printable(given);
  const Meaning meaning = meaning_of(given);
  if (meaning.bad_unit) {
    throw InputError(fmt::format("{}: unknown unit; {} takes one of the units {}", option,
                                 meaning.column->name, meaning.column->unit_names()));
  }
  if (meaning.column == nullptr && is_known_header(given)) {
    throw InputError(fmt::format("{}: add the unit to the name, as in ageing_C", option));
  }
  const std::string name = meaning.column != nullptr ? meaning.column->name : given;
  if (records.table.find(name) != nullptr) {
    records.notes.push_back(fmt::format("{}: replaces the file's column", option));
  } else if (meaning.column == nullptr) {
    records.notes.push_back(fmt::format("{}: not a known column; added as text", option));
  }
  const std::size_t rows = records.lines.size();
  if (meaning.column == nullptr || !meaning.column->is_number()) {
    records.table.set_text(name, std::vector(rows, text));
    return;
  }
  NumberColumn column(meaning, 1);
  column.add(text);
  const auto outcome = column.finish({.point = true, .comma = text.find(',') != std::string::npos});
  if (!outcome.problems.empty()) {
    throw InputError(fmt::format("{}: {}", option, outcome.problems.begin()->second));
  }
  for (const std::string& note : outcome.notes) {
    records.notes.push_back(fmt::format("{}: {}", option, note));
  }
  records.table.set_numbers(name, std::vector(rows, outcome.cells.values.front()));
  records.qualifiers.erase(name);
  std::erase_if(records.faults, [&](const auto& fault) { return fault.second.column == name; });
}

Records parse_owned(std::string bytes, std::string source, const ReadOptions& options) {
  const Grid grid = parse_grid(std::move(bytes), source, options);
  return interpret(grid, std::move(source), options);
}

}  // namespace

std::string Records::locate(std::size_t row, std::string_view column) const {
  const std::string place =
      fmt::format("{} {}", samples_in_columns ? "column" : "line", lines.at(row));
  if (column.empty()) return place;
  return fmt::format("{}, {} {}", place, samples_in_columns ? "row" : "column", column);
}

void Records::require(const std::vector<std::string_view>& columns) const {
  std::vector<std::string_view> missing = columns;
  std::erase_if(missing, [&](std::string_view name) { return table.find(name) != nullptr; });
  if (missing.empty()) return;
  std::vector<std::string> found;
  for (const Column& column : table.columns()) found.push_back(column.name);
  throw InputError(fmt::format(
      "{0}: missing column{1} {2}. Found: {3}. Name yours with --map \"YOUR HEADER={4}\", or give "
      "every row one value with --set {4}=VALUE",
      header_place(*this), missing.size() > 1 ? "s" : "", fmt::join(missing, ", "), listed(found),
      missing.front()));
}

Records interpret(const Grid& grid, std::string source, const ReadOptions& options) {
  Records records{.source = std::move(source)};
  if (grid.rows.empty()) {
    throw InputError(records.source + ": empty; a table needs a header and at least one row");
  }
  const Layout layout = find_layout(grid, options, records);
  if (layout.rows.empty()) {
    throw InputError(header_place(records) + ": no rows under the header; add at least one");
  }
  read_cells(grid, layout, name_columns(layout.headings, options, records), records);
  for (const auto& [column, value] : options.constants) set_constant(column, value, records);
  return records;
}

Records read_records(const std::string& path, const ReadOptions& options) {
  return parse_owned(read_file(path), path == "-" ? "standard input" : path, options);
}

Records parse_records(std::string_view bytes, std::string source, const ReadOptions& options) {
  require_size(bytes.size(), source);
  return parse_owned(std::string(bytes), std::move(source), options);
}

}  // namespace remelt::io
