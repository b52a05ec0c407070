#include "remelt/io/log_layout.hpp"

#include <algorithm>

#include "remelt/io/layout.hpp"
#include "remelt/io/log_header.hpp"
#include "remelt/io/log_stamp.hpp"

namespace remelt::io {
namespace {

using Kind = ClockWords::Kind;

constexpr std::size_t sampled_rows = 200;

/// What a column's cells are, in rows from the whole length of the log.
struct Contents {
  std::size_t numbers = 0;
  std::size_t marks = 0;
  std::size_t dates = 0;
  std::size_t times = 0;
  std::size_t texts = 0;
  bool runs = false;  // its times of day are not all alike
};

Contents contents_of(const Grid& grid, std::size_t first, std::size_t column) {
  Contents found;
  double seconds = no_value;
  const std::size_t stride = 1 + ((grid.rows.size() - first) / sampled_rows);
  for (std::size_t row = first; row < grid.rows.size(); row += stride) {
    const std::string_view cell = grid.at(row, column);
    if (is_number(cell)) {
      ++found.numbers;
    } else if (const auto stamp = scan_stamp(cell)) {
      found.dates += stamp->has_date ? 1 : 0;
      if (!has_value(stamp->seconds)) continue;
      ++found.times;
      seconds = value_or(seconds, stamp->seconds);
      found.runs |= stamp->seconds != seconds;
    } else if (!cell.empty()) {
      ++(is_fault_mark(cell) ? found.marks : found.texts);
    }
  }
  return found;
}

/// Whether a column's cells differ as labels do: as texts, or as numbers at one time.
bool names_channels(const Grid& grid, std::size_t first, std::size_t column,
                    const std::vector<ClockColumn>& clocks) {
  if (first + 1 == grid.rows.size()) return false;
  const auto changes = [&](std::size_t at, std::size_t row) {
    return grid.at(first, at) != grid.at(row, at);
  };
  const std::string_view label = grid.at(first, column);
  if (is_fault_mark(label) || label.empty()) return false;
  if (!is_number(label)) return changes(column, first + 1) || changes(column, grid.rows.size() - 1);
  return !clocks.empty() && !changes(clocks.back().column, first + 1) &&
         changes(column, first + 1) && grid.width(first) > column + 1;
}

/// Adds what another cell, such as one in a row of units, says of a channel.
void add_label(ChannelWords& channel, std::string_view cell) {
  if (cell.empty() || is_number(cell)) return;
  const ChannelWords label = channel_words(cell);
  if (channel.unit == nullptr) channel.unit = label.unit;
  if (channel.role == ChannelRole::unnamed) channel.role = label.role;
  channel.is_temperature |= label.is_temperature;
}

ChannelWords describe_channel(const Grid& grid, const LogLayout& layout, std::size_t column) {
  const std::string& header = layout.headers[column];
  ChannelWords channel = channel_words(header, std::ranges::any_of(layout.headers, is_lettered));
  for (std::size_t row = layout.header + 1; row < layout.first; ++row) {
    const std::string_view cell = grid.at(row, column);
    if (count_cells(grid, row, is_filled) < 2 || count_cells(grid, row, is_stamp) > 0) continue;
    add_label(channel, cell);
    channel.is_other |=
        !key_of(cell).empty() && channel_words(cell).is_other && key_of(cell) != "avg";
  }
  if (channel.unit == nullptr) channel.unit = temperature_unit(grid.at(layout.first, column + 1));
  for (std::size_t row = 0; row < layout.header; ++row) {
    // A legend, as in "CH1,Air", or a row of labels over the headers.
    if (same_header(grid.at(row, 0), channel.name)) {
      for (std::size_t i = 1; i < grid.width(row); ++i) add_label(channel, grid.at(row, i));
    } else if (layout.headers.size() > 2 && !grid.at(row, layout.headers.size() - 1).empty() &&
               layout.header - row <= 2 && count_cells(grid, row, is_stamp) == 0 &&
               count_cells(grid, row, is_number) == 0) {
      add_label(channel, grid.at(row, column));
    }
  }
  return channel;
}

/// Takes the units from lines such as "Units,°F" and "Time unit: min".
void read_preamble(const Grid& grid, LogLayout& layout) {
  for (std::size_t row = 0; row < layout.header; ++row) {
    const std::string line = row_text(grid, row);
    if (!names_units(line)) continue;
    if (const Unit* const unit = channel_words(line).unit) {
      layout.unit = unit;
    } else if (layout.clock.words.unit == nullptr && !layout.clock.has_stamps) {
      layout.clock.words.unit = clock_words(line).unit;
    }
  }
}

/// Elapsed time comes first, since no change of the clocks disturbs it; then times of day.
int rank_of(const ClockColumn& clock) {
  const bool is_clear = clock.has_stamps || clock.words.unit != nullptr;
  if (clock.words.kind == Kind::elapsed && is_clear) return 3;
  return clock.has_stamps ? 2 : static_cast<int>(is_clear);
}

}  // namespace

void apply_options(ChannelWords& channel, std::string_view header, const ReadOptions& options) {
  std::string_view option = option_for(header, options);
  if (option.empty()) option = option_for(channel.name, options);
  if (option.empty()) return;
  const ChannelWords given = channel_words(option);
  channel.is_other = !given.is_temperature;
  channel.is_temperature = given.is_temperature;
  channel.unit_is_mapped = given.unit != nullptr;
  if (channel.unit_is_mapped) channel.unit = given.unit;
  if (given.role != ChannelRole::unnamed) channel.role = given.role;
}

std::optional<LogLayout> find_log_layout(const Grid& grid, const ReadOptions& options) {
  const std::optional<LogStart> start = find_log_start(grid, options);
  if (!start) return std::nullopt;
  LogLayout layout{.header = start->header, .first = start->first};
  for (std::size_t column = 0; column < grid.width(layout.header); ++column) {
    layout.headers.emplace_back(grid.at(layout.header, column));
  }
  std::vector<ClockColumn> clocks;
  for (std::size_t column = 0; column < layout.headers.size(); ++column) {
    const std::string& header = layout.headers[column];
    if (option_for(header, options) == "ignore") continue;
    const Contents found = contents_of(grid, layout.first, column);
    ClockColumn clock{column, clock_of(header, options), found.times + found.dates > found.numbers};
    for (std::size_t row = layout.header + 1; row < layout.first; ++row) {
      const ClockWords below = clock_words(grid.at(row, column));
      if (clock.words.kind == Kind::none) clock.words.kind = below.kind;
      if (clock.words.unit == nullptr) clock.words.unit = below.unit;
      if (clock.words.date_order.empty()) clock.words.date_order = below.date_order;
    }
    if (clock.words.kind == Kind::timer) continue;
    if (clock.has_stamps && !found.runs) {
      if (found.dates > 0 && !layout.date) layout.date = clock;
    } else if (clock.has_stamps || (clock.words.kind != Kind::none && found.numbers > 0)) {
      clocks.push_back(clock);
    } else if (option_for(header, options) == "channel" ||
               (is_selector(header) && names_channels(grid, layout.first, column, clocks))) {
      layout.selector = column;
    } else if (ChannelWords channel = describe_channel(grid, layout, column);
               found.numbers + found.marks > found.texts ||
               (channel.is_temperature && found.numbers > 0) || channel.unit != nullptr) {
      apply_options(channel, header, options);
      if (!channel.is_other && (found.numbers > 0 || (found.marks > 0 && channel.is_temperature))) {
        layout.channels.push_back({column, std::move(channel)});
      }
    }
  }
  // Beside columns that have a unit, one with no sign of a temperature is something else.
  if (std::ranges::any_of(layout.channels, [](const auto& c) { return c.words.unit != nullptr; })) {
    std::erase_if(layout.channels,
                  [](const auto& c) { return !c.words.is_temperature && c.words.unit == nullptr; });
  }
  if (clocks.empty() || layout.channels.empty()) return std::nullopt;
  layout.clock = *std::ranges::max_element(clocks, {}, rank_of);
  for (const ClockColumn& clock : clocks) {
    if (clock.column > layout.channels[0].column && clock.column < layout.channels.back().column &&
        clock.has_stamps == layout.clock.has_stamps &&
        clock.words.unit == layout.clock.words.unit) {
      layout.repeated_clocks.push_back(clock.column);
    }
  }
  if (const auto units = std::ranges::find_if(layout.headers, heads_units);
      layout.selector && units != layout.headers.end()) {
    layout.channels[0].unit_column = units - layout.headers.begin();
  }
  if (rank_of(layout.clock) != 2) layout.date.reset();
  read_preamble(grid, layout);
  return layout;
}

}  // namespace remelt::io
