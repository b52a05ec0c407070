#include "remelt/io/log_spaces.hpp"

#include <algorithm>

#include "remelt/io/limits.hpp"
#include "remelt/io/log_stamp.hpp"
#include "remelt/io/log_words.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

using Fields = std::vector<std::string>;

std::string line_of(const Grid& grid, std::size_t row) {
  std::string line(grid.at(row, 0));
  for (std::size_t i = 1; i < grid.width(row); ++i) (line += grid.separator) += grid.at(row, i);
  return std::string(trim(line.starts_with("# ") ? line.substr(1) : line));
}

Fields cut(std::string_view line, std::string_view gap) {
  Fields fields;
  while (!line.empty()) {
    const std::size_t end = std::min(line.find(gap), line.size());
    fields.emplace_back(line.substr(0, end));
    line = trim(line.substr(end));
  }
  return fields;
}

/// Words, with each unit beside its name or number, and each time beside its date if asked.
Fields phrases(std::string_view line, bool joins_dates) {
  Fields fields;
  for (const std::string& word : cut(line, " ")) {
    const bool follows = word.starts_with('(') || word.starts_with('[') || word.starts_with("°") ||
                         word == "AM" || word == "PM" ||
                         (joins_dates && word.find(':') != std::string::npos &&
                          fields.size() == 1 && scan_stamp(fields[0]));
    if (follows && !fields.empty()) {
      fields.back() += ' ' + word;
    } else {
      fields.push_back(word);
    }
  }
  return fields;
}

bool is_value(const std::string& field) {
  return scan_reading(field) || scan_stamp(field) || is_fault_mark(field);
}

/// The line in this many fields, or else in one.
Fields fields_of(const std::string& line, std::size_t width, bool joins_dates) {
  if (Fields fields = phrases(line, joins_dates); fields.size() == width) return fields;
  if (is_digit(line.empty() ? ' ' : line.front())) return {line};
  for (const std::string_view gap : {"  ", " "}) {
    if (Fields fields = cut(line, gap); fields.size() == width) return fields;
  }
  return {line};
}

}  // namespace

std::optional<Grid> split_at_spaces(const Grid& grid) {
  if (grid.rows.size() < 3 || !grid.stored_numbers.empty() || grid.separator == ' ')
    return std::nullopt;
  for (const bool joins_dates : {false, true}) {
    std::size_t width = 0;
    for (const std::size_t quarter : {1U, 2U, 3U}) {
      const Fields sample = phrases(line_of(grid, grid.rows.size() * quarter / 4), joins_dates);
      if (std::ranges::all_of(sample, is_value)) width = std::max(width, sample.size());
    }
    if (width < 2 || width > max_columns) continue;
    Grid spaced{.separator = ' ', .notes = grid.notes};
    bool has_header = false;
    for (std::size_t row = 0; row < grid.rows.size(); ++row) {
      const Fields fields = fields_of(line_of(grid, row), width, joins_dates);
      if (!has_header && fields.size() == width) {
        if (std::ranges::all_of(fields, is_value)) break;
        has_header = std::ranges::any_of(fields, [](const std::string& field) {
          return clock_words(field).kind != ClockWords::Kind::none;
        });
      }
      spaced.rows.push_back({{static_cast<std::uint32_t>(spaced.cells.size()),
                              static_cast<std::uint32_t>(fields.size())},
                             grid.rows[row].line});
      for (const std::string& field : fields) {
        spaced.cells.push_back({static_cast<std::uint32_t>(spaced.text.size()),
                                static_cast<std::uint32_t>(field.size())});
        spaced.text += field;
      }
      require_cells(spaced.cells.size(), "the log");
    }
    if (has_header) return spaced;
  }
  return std::nullopt;
}

}  // namespace remelt::io
