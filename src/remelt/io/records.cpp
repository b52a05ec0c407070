#include "remelt/io/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "remelt/core/error.hpp"
#include "remelt/io/decode.hpp"
#include "remelt/io/delimited.hpp"
#include "remelt/io/files.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/number_column.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

/// A column of the file.
struct Field {
  std::string header;  ///< as the file has it
  std::string name;    ///< in the table
  Meaning meaning;

  [[nodiscard]] bool is_number() const {
    return meaning.column != nullptr && meaning.column->is_number();
  }
};

template <class Columns, class Name>
std::string listed(const Columns& columns, Name name) {
  constexpr std::size_t most = 40;
  std::vector<std::string> names;
  for (const auto& column : columns) {
    if (names.size() < most) names.push_back(cite(column.*name));
  }
  return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > most ? ", ..." : "");
}

std::string header_place(const Records& records) {
  return fmt::format("{}, line {}", records.source, records.header_line);
}

std::string unit_remedy(const KnownColumn& column) {
  return fmt::format("{} takes one of the units {}", column.name, column.unit_names());
}

void rename_fields(std::vector<Field>& fields, const ReadOptions& options, Records& records) {
  for (const auto& [theirs, ours] : options.renamed) {
    // Of two equal headers, the first --map takes the first and another the second.
    const auto field = std::ranges::find_if(fields, [&](const Field& candidate) {
      return same_header(candidate.header, theirs) && candidate.name == candidate.header;
    });
    if (field == fields.end()) {
      throw InputError(fmt::format("{}: --map names the header {}, but the headers are {}",
                                   header_place(records), cite(theirs),
                                   listed(fields, &Field::header)));
    }
    field->name = trim(ours);
    if (!is_known_header(ours)) {
      records.notes.push_back(fmt::format("--map: {} is not a known column, so {} is only renamed",
                                          cite(ours), cite(theirs)));
    }
  }
}

/// The meaning of a field. A name from --map keeps the unit of the header unless it has its own.
Meaning meaning_of_field(const Field& field, std::string_view unit_cell) {
  if (field.name == field.header) return meaning_of(field.header, unit_cell);
  Meaning meaning = meaning_of(field.name, unit_cell);
  const std::size_t bracket = field.header.find_last_of("([");
  if (meaning.column == nullptr || meaning.bad_unit || bracket == std::string::npos) return meaning;
  if (const Unit* theirs = meaning.column->find_unit(field.header.substr(bracket))) {
    meaning.bad_unit = meaning.unit != nullptr && meaning.unit != theirs;
    meaning.unit = theirs;
  }
  return meaning;
}

void name_uniquely(std::vector<Field>& fields) {
  std::set<std::string> taken;
  for (const Field& field : fields) taken.insert(field.name);
  std::set<std::string> seen;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    std::string& name = fields[i].name;
    if (!name.empty() && seen.insert(name).second) continue;
    name += fmt::format("{}column_{}", name.empty() ? "" : "_", i + 1);
    while (!taken.insert(name).second) name += '_';
  }
}

std::vector<Field> fields_of(const Grid& grid, const Layout& layout, const ReadOptions& options,
                             Records& records) {
  std::vector<Field> fields(layout.columns);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    fields[i].name = fields[i].header = grid.at(layout.header, i);
  }
  rename_fields(fields, options, records);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    Field& field = fields[i];
    const std::string_view unit_cell = layout.units ? grid.at(*layout.units, i) : "";
    const Meaning meaning = meaning_of_field(field, unit_cell);
    if (meaning.column == nullptr) continue;
    if (meaning.bad_unit) {
      throw InputError(fmt::format(
          "{}, column {}{}: the unit is unknown, or two units differ; {}. Correct the header, or "
          "name the column with --map \"{}=COLUMN\"",
          header_place(records), cite(field.header),
          unit_cell.empty() ? "" : " in " + cite(unit_cell), unit_remedy(*meaning.column),
          printable(field.header)));
    }
    for (std::size_t other = 0; other < i; ++other) {
      if (fields[other].meaning.column != meaning.column) continue;
      throw InputError(fmt::format(
          "{}: columns {} ({}) and {} ({}) both give {}; remove one, or set it aside with --map "
          "\"{}=other\"",
          header_place(records), other + 1, cite(fields[other].header), i + 1, cite(field.header),
          meaning.column->name, printable(field.header)));
    }
    field.meaning = meaning;
    field.name = meaning.column->name;
  }
  name_uniquely(fields);
  return fields;
}

void set_numbers(const Field& field, NumberColumn::Outcome outcome, Records& records) {
  for (const auto& [row, problem] : outcome.problems) {
    records.faults.emplace(
        row, Fault{field.name,
                   fmt::format("{}: {}", records.locate(row, printable(field.header)), problem)});
  }
  for (const std::string& note : outcome.notes) {
    records.notes.push_back(fmt::format("column {}: {}", cite(field.header), note));
  }
  records.table.set({field.name, std::move(outcome.cells)});
}

void read_cells(const Grid& grid, const Layout& layout, const std::vector<Field>& fields,
                Records& records) {
  std::vector<std::variant<TextCells, NumberColumn>> columns(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].is_number())
      columns[i].emplace<NumberColumn>(fields[i].meaning, layout.rows.size());
  }
  for (const std::size_t row : layout.rows) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::string_view cell = grid.at(row, i);
      if (auto* numbers = std::get_if<NumberColumn>(&columns[i])) {
        numbers->add(cell);
      } else {
        std::get<TextCells>(columns[i]).push_back(fields[i].meaning.column ? trim(cell) : cell);
      }
    }
  }
  Marks marks;
  for (const auto& column : columns) {
    if (const auto* numbers = std::get_if<NumberColumn>(&column)) {
      marks = {marks.point || numbers->marks().point, marks.comma || numbers->marks().comma};
    }
  }
  // Spreadsheets separate with semicolons where the comma is the decimal mark.
  if (!marks.any()) marks.point = grid.separator != ';';
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (auto* numbers = std::get_if<NumberColumn>(&columns[i])) {
      set_numbers(fields[i], numbers->finish(marks), records);
    } else {
      records.table.set({fields[i].name, std::get<TextCells>(std::move(columns[i]))});
    }
  }
}

void set_constant(const std::string& given, const std::string& text, Records& records) {
  const std::string option = "--set " + printable(given);
  const Meaning meaning = meaning_of(given);
  if (meaning.bad_unit) {
    throw InputError(fmt::format("{}: unknown unit; {}", option, unit_remedy(*meaning.column)));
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
  std::erase_if(records.faults, [&](const auto& fault) { return fault.second.column == name; });
}

Records parse_owned(std::string bytes, std::string source, const ReadOptions& options) {
  const Grid grid = parse_grid(std::move(bytes), source, options);
  return interpret(grid, std::move(source), options);
}

}  // namespace

std::string Records::locate(std::size_t row, std::string_view column) const {
  if (column.empty()) return fmt::format("line {}", lines.at(row));
  return fmt::format("line {}, column {}", lines.at(row), column);
}

void Records::require(const std::vector<std::string_view>& columns) const {
  std::vector<std::string_view> missing = columns;
  std::erase_if(missing, [&](std::string_view name) { return table.find(name) != nullptr; });
  if (missing.empty()) return;
  throw InputError(fmt::format(
      "{0}: missing column{1} {2}. Found: {3}. Name yours with --map \"YOUR HEADER={4}\", or give "
      "every row one value with --set {4}=VALUE",
      header_place(*this), missing.size() > 1 ? "s" : "", fmt::join(missing, ", "),
      listed(table.columns(), &Column::name), missing.front()));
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
  read_cells(grid, layout, fields_of(grid, layout, options, records), records);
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
