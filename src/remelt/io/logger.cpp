#include "remelt/io/logger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/log_by_row.hpp"
#include "remelt/io/log_clock.hpp"
#include "remelt/io/log_probes.hpp"
#include "remelt/io/log_readings.hpp"
#include "remelt/io/log_spaces.hpp"
#include "remelt/io/log_units.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// Whether a header belongs to a table of heats, tests, lots or histories.
bool is_of_table(const Grid& grid, const LogLayout& layout, std::size_t column) {
  const std::string& header = layout.headers[column];
  const KnownColumn* const known = meaning_of(header).column;
  if (known == nullptr) return false;
  if (known->name == "heat") {  // A log may repeat its load's name on every line.
    return !layout.clock.has_stamps ||
           grid.at(layout.first, column) != grid.at(grid.rows.size() - 1, column);
  }
  if (known->is_element) return known->name == "Mg" || known->name == "Si";  // B may be a probe.
  if (known->name == "time_h") {
    return header == "time_h" && std::ranges::count(layout.headers, "T_C") > 0;
  }
  return column != layout.clock.column && known->is_number() &&
         known->units != temperature_column().units;
}

void add_probe(Log& log, Probe probe) {
  probe.channel.unit_doubt = unit_doubt(probe);
  const std::string name = probe.channel.name;
  for (int copy = 2; log.table.find(probe.channel.name) != nullptr; ++copy) {
    probe.channel.name = fmt::format("{} {}", name, copy);
  }
  if (probe.channel.marked > 0) {
    log.notes.push_back(fmt::format("{}: fault marks stand for {} of {} readings.",
                                    cite(probe.channel.name), probe.channel.marked,
                                    probe.celsius.size()));
  }
  log.table.set_numbers(probe.channel.name, std::move(probe.celsius));
  log.channels.push_back(std::move(probe.channel));
}

/// Says how each column was read, and notes those that were not.
void describe_headers(Log& log, const LogLayout& layout, std::string_view clock_unit) {
  const auto describe = [&](std::size_t column, std::string_view name, std::string_view unit) {
    log.headers[column].column = name;
    log.headers[column].unit = unit;
    log.headers[column].known = true;
  };
  describe(layout.clock.column, "time_s", clock_unit);
  if (layout.date) describe(layout.date->column, "time_s", "date");
  if (layout.selector) describe(*layout.selector, "each channel", "");
  for (std::size_t i = 0; i < (layout.selector ? 1 : layout.channels.size()); ++i) {
    describe(layout.channels[i].column, layout.selector ? "each channel" : log.channels[i].name,
             layout.channels[i].words.unit->name);
  }
  std::vector<std::string> unused;
  for (const HeaderReading& header : log.headers) {
    if (!header.known && !header.header.empty()) unused.push_back(cite(header.header));
  }
  if (!unused.empty()) {
    log.notes.push_back(fmt::format("Columns that are not used: {}.", fmt::join(unused, ", ")));
  }
}

}  // namespace

bool is_log(const Grid& grid, const ReadOptions& options) {
  std::optional<LogLayout> layout = find_log_layout(grid, options);
  if (!layout) {
    const std::optional<Grid> spaced = split_at_spaces(grid);
    return spaced && is_log(*spaced, options);
  }
  for (std::size_t column = 0; column < layout->headers.size(); ++column) {
    for (const auto& [theirs, ours] : options.renamed) {
      if (same_header(layout->headers[column], theirs)) layout->headers[column] = ours;
    }
    if (is_of_table(grid, *layout, column)) return false;
  }
  return layout->unit != nullptr || layout->selector ||
         std::ranges::any_of(layout->channels, [](const ChannelColumn& channel) {
           return channel.words.is_temperature || channel.words.unit != nullptr;
         });
}

Log read_log(const Grid& grid, std::string source, const ReadOptions& options) {
  Log log{.source = std::move(source)};
  std::optional<LogLayout> layout = find_log_layout(grid, options);
  if (const auto spaced = layout ? std::nullopt : split_at_spaces(grid)) {
    return read_log(*spaced, log.source, options);
  }
  std::vector<std::string> doubts;
  std::vector<std::size_t> rows;
  if (layout) rows = reading_rows(grid, *layout, log.notes, doubts);
  if (!layout || (rows.size() < 2 && doubts.empty())) {
    throw InputError(fmt::format(
        "{} holds no log: it needs a header such as \"Time (min),Load (C)\" and two or more rows "
        "of readings",
        log.source));
  }
  for (const std::string& header : layout->headers) log.headers.push_back({.header = header});
  LogClock clock;
  std::vector<Probe> probes;
  if (rows.size() >= 2) {
    clock = read_clock(grid, *layout, rows);
    if (!clock.doubt.empty()) doubts.push_back(clock.doubt);
    if (layout->selector) take_label_units(grid, *layout, rows, options);
    probes = read_probes(grid, *layout, rows, log, doubts);
    for (std::size_t i = 0; i < probes.size(); ++i) {
      probes[i].stated = stated_unit(layout->channels[i].words);
    }
  }
  if (layout->selector && probes.size() > 1) {
    doubts.push_back(fmt::format(
        "line {}: each channel has several values: give --map \"HEADER=ignore\" for all but one",
        grid.rows[layout->header].line));
  }
  if (!layout->selector && doubts.empty() && mixes_channels(clock.seconds, probes[0])) {
    doubts.push_back(fmt::format(
        "line {}: one time has several readings: if a column names each row's channel, give "
        "--map \"HEADER=channel\"",
        grid.rows[layout->header].line));
  }
  if (layout->selector && doubts.empty()) {
    probes = spread_channels(grid, *layout, rows, probes[0], clock.seconds, options);
  }
  if (probes.size() > most_channels) {
    doubts.push_back(fmt::format("line {}: more than the limit of {} channels: export fewer",
                                 grid.rows[layout->header].line, most_channels));
  }
  if (!doubts.empty()) {
    throw InputError(
        fmt::format("{}, {}", log.source, fmt::join(doubts, fmt::format("\n{}, ", log.source))));
  }

  log.notes.insert(log.notes.end(), clock.notes.begin(), clock.notes.end());
  const std::vector<std::string> findings = screen_probes(clock.seconds, probes);
  log.table.set_numbers("time_s", std::move(clock.seconds));
  for (Probe& probe : probes) add_probe(log, std::move(probe));

  log.notes.insert(log.notes.end(), findings.begin(), findings.end());
  describe_headers(log, *layout, clock.unit);
  return log;
}

}  // namespace remelt::io
