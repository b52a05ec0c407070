#include "remelt/io/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "remelt/core/error.hpp"
#include "remelt/io/burns.hpp"
#include "remelt/io/cells.hpp"
#include "remelt/io/data_rows.hpp"
#include "remelt/io/file_columns.hpp"
#include "remelt/io/files.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/long_form.hpp"
#include "remelt/io/number_column.hpp"
#include "remelt/io/samples.hpp"
#include "remelt/io/sign_columns.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/transpose.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

/// The lines after which a summary closes a sample.
std::vector<std::size_t> closing_lines(const Grid& grid, const DataRows& data) {
  std::vector<std::size_t> lines;
  for (const std::size_t summary : data.summaries) {
    const auto below = std::ranges::upper_bound(data.rows, summary);
    if (below != data.rows.begin()) lines.push_back(grid.rows[*std::prev(below)].line);
  }
  return lines;
}

/// Beside specimens with names of their own, "Sample" is a set of tests or a count. It stays the
/// heat if the specimens are only counted within it, or named after it.
void set_sample_aside(const Grid& grid, std::size_t first_row, FileColumns& columns) {
  const auto sample = std::ranges::find(columns, "heat", &FileColumn::name);
  const auto specimen = std::ranges::find(columns, "specimen", &FileColumn::name);
  if (sample == columns.end() || specimen == columns.end() || first_row >= grid.rows.size() ||
      sample->meaning.rank == 0 || !is_one_of(Words::sample_headers, sample->header) ||
      std::ranges::count(columns, sample->header, &FileColumn::name) > 0) {
    return;
  }
  constexpr std::size_t longest_count = 2;
  const std::string_view set = grid.at(first_row, sample - columns.begin());
  const std::string_view piece = grid.at(first_row, specimen - columns.begin());
  if (piece.size() <= longest_count || (set.size() > longest_count && piece.starts_with(set))) {
    return;
  }
  sample->meaning = {};
  sample->name = sample->header;
}

void read_table(const Grid& grid, std::size_t header_row, const ReadOptions& options,
                Records& records) {
  records.header_line = grid.rows[header_row].line;
  const HeaderBlock header = read_header(grid, header_row, options);
  FileColumns columns = name_columns(header.headings, options, records);
  set_sample_aside(grid, header.end, columns);
  const DataRows data = find_data_rows(grid, header, columns, records);
  if (data.rows.empty()) {
    throw InputError(header_place(records) + ": no rows under the header; add at least one");
  }
  columns.resize(data.columns);
  if (!data.heats.empty()) {
    TextCells heats;
    for (const std::string_view heat : data.heats) heats.push_back(heat);
    records.table.set({"heat", std::move(heats)});
    records.notes.emplace_back(
        "no column names the heat; it is taken from the line above its rows");
  }
  const std::optional<Grid> with_signs = signs_in_cells(grid, data.rows, columns);
  read_cells(with_signs ? *with_signs : grid, data.rows, columns, records);
  if (!options.every_row) drop_limits(columns, records);
  if (is_yard(columns)) return;
  fill_in_specimens(columns, records);
  if (options.every_row) return;
  drop_control_samples(columns, records);
  average_burns(columns, closing_lines(grid, data), records);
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
    if (meaning.column != nullptr) records.headers.push_back({"", name, "", true});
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
  records.headers.push_back({"", name, outcome.unit->name, true});
  std::erase_if(records.faults, [&](const auto& fault) { return fault.second.column == name; });
}

Records parse_owned(std::string bytes, std::string source, const ReadOptions& options) {
  const Grid grid = parse_grid(std::move(bytes), source, options);
  return interpret(grid, std::move(source), options);
}

}  // namespace

std::string Records::locate(std::size_t row, std::string_view column) const {
  if (is_constant(*this, column)) return fmt::format("--set {}", column);
  std::string place = fmt::format("{} {}", samples_in_columns ? "column" : "line", lines.at(row));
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
  Records records{.source = std::move(source), .notes = grid.notes};
  if (grid.rows.empty()) {
    throw InputError(records.source + ": empty; a table needs a header and at least one row");
  }
  if (const std::optional<Grid> wide = widened(grid, options, records)) {
    read_table(*wide, 0, options, records);
  } else if (const HeaderRow header = find_header(grid, options);
             header.column == std::string::npos) {
    read_table(grid, header.row, options, records);
  } else {
    read_table(transposed(grid, header.column, records), 0, options, records);
  }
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
