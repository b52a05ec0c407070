#include "remelt/io/log_header.hpp"

#include <algorithm>

#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/log_stamp.hpp"
#include "remelt/io/number_text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t most_header_rows = 8;  // with those of units, labels and statistics

bool is_temperature_unit(std::string_view cell) { return temperature_unit(cell) != nullptr; }

/// Whether a row heads a clock of which a later row holds a value.
bool heads_clock(const Grid& grid, std::size_t row, std::size_t later, const ReadOptions& options) {
  if (count_cells(grid, row, is_filled) < 2 || count_cells(grid, row, is_stamp) > 0) return false;
  if (summary_label(grid.at(row, 0)) != Summary::no && is_number(grid.at(row, 1))) return false;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    const std::string_view cell = grid.at(later, column);
    if ((is_stamp(cell) || is_number(cell)) &&
        clock_of(grid.at(row, column), options).kind > ClockWords::Kind::timer) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool is_stamp(std::string_view cell) { return scan_stamp(cell).has_value(); }

bool is_number(std::string_view cell) {
  constexpr std::size_t compact_stamp = 14;  // digits
  if (cell.size() == compact_stamp && is_stamp(cell)) return false;
  const auto number = scan_reading(cell);
  return number && (number->unit.empty() || temperature_unit(number->unit) != nullptr ||
                    time_unit(number->unit) != nullptr);
}

std::size_t count_cells(const Grid& grid, std::size_t row, bool (*test)(std::string_view)) {
  std::size_t count = 0;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    count += test(grid.at(row, column)) ? 1 : 0;
  }
  return count;
}

std::string row_text(const Grid& grid, std::size_t row) {
  std::string text;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    if (!grid.at(row, column).empty()) text.append(" ").append(grid.at(row, column));
  }
  return text;
}

std::string_view option_for(std::string_view header, const ReadOptions& options) {
  for (const auto& [theirs, ours] : options.renamed) {
    if (same_header(header, theirs)) return ours;
  }
  return {};
}

ClockWords clock_of(std::string_view header, const ReadOptions& options) {
  const std::string_view option = option_for(header, options);
  return clock_words(option.empty() ? header : option);
}

std::optional<LogStart> find_log_start(const Grid& grid, const ReadOptions& options) {
  const std::size_t end = std::min(grid.rows.size(), max_header_row + most_header_rows);
  std::optional<LogStart> unnamed;
  std::size_t searched = 0;  // rows above this one head no readings
  for (std::size_t first = 1; first < end; ++first) {
    const std::size_t numbers = count_cells(grid, first, is_number);
    const std::size_t stamps = count_cells(grid, first, is_stamp);
    if (numbers == 0 || numbers + stamps < 2) continue;
    const bool is_labelled = !is_number(grid.at(first, 0)) && !is_stamp(grid.at(first, 0));
    for (std::size_t above = 1; above <= std::min(first - searched, most_header_rows); ++above) {
      const std::size_t row = first - above;
      if (!heads_clock(grid, row, first, options)) continue;
      const bool is_units = row > 0 && count_cells(grid, row, is_temperature_unit) > 0 &&
                            (heads_clock(grid, row - 1, first, options) ||
                             (grid.width(row) > 2 && count_cells(grid, row - 1, is_filled) >=
                                                         count_cells(grid, row, is_filled)));
      return LogStart{.header = is_units ? row - 1 : row, .first = first};
    }
    if (!is_labelled) searched = first;
    if (!unnamed && stamps > 0 && !is_labelled && count_cells(grid, first - 1, is_stamp) == 0) {
      const bool has_units = first > 1 && count_cells(grid, first - 1, is_temperature_unit) > 0;
      unnamed = LogStart{.header = first - (has_units ? 2 : 1), .first = first};
    }
  }
  return unnamed;
}

}  // namespace remelt::io
