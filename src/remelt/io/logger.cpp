#include "remelt/io/logger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "remelt/core/error.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/log_clock.hpp"
#include "remelt/io/log_readings.hpp"
#include "remelt/io/log_spaces.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t most_channels = 200;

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

/// K also names a type of thermocouple, and no oven's log stays below -50 C.
bool is_type_k(const Probe& probe, const ChannelColumn& channel, const Grid& grid,
               std::span<const std::size_t> rows) {
  if (channel.words.unit != temperature_unit("K") || probe.channel.marked == 0) return false;
  const double first = parse_number(grid.at(rows.front(), channel.column)).value_or(no_value);
  return first > 0 && first < to_kelvin(-50);
}

/// Numbers with no unit are Celsius only if, as Fahrenheit, the load would have begun frozen.
bool must_be_celsius(const std::vector<const Probe*>& probes) {
  constexpr double freezing_fahrenheit = 32;
  constexpr double hottest_ageing = 260;  // [C]
  bool starts_cold = false;
  for (const Probe* probe : probes) {
    const auto first = std::ranges::find_if(probe->celsius, has_value);
    if (first == probe->celsius.end()) continue;
    starts_cold |= *first > 0 && *first < freezing_fahrenheit;
    const auto hot =
        std::ranges::count_if(probe->celsius, [](double c) { return c > hottest_ageing; });
    if (hot > std::ssize(probe->celsius) / 4) return false;
  }
  return starts_cold;
}

/// Reads every channel in its unit, or else in the preamble's, or else in that of all the others.
std::vector<Probe> read_probes(const Grid& grid, LogLayout& layout,
                               std::span<const std::size_t> rows, Log& log,
                               std::vector<std::string>& doubts) {
  std::vector<Probe> probes;
  std::set<const Unit*> stated;
  for (ChannelColumn& channel : layout.channels) {
    probes.push_back(read_probe(grid, rows, channel));
    if (is_type_k(probes.back(), channel, grid, rows)) {
      channel.words.unit = nullptr;
      probes.back() = read_probe(grid, rows, channel);
    }
    if (channel.words.unit != nullptr) stated.insert(channel.words.unit);
  }
  std::vector<const Probe*> bare;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    if (layout.channels[i].words.unit != nullptr) continue;
    bare.push_back(&probes[i]);
    names.push_back(cite(probes[i].channel.name));
  }
  if (bare.empty()) return probes;
  const Unit* unit = layout.unit;
  if (unit == nullptr && stated.size() == 1) unit = *stated.begin();
  if (unit == nullptr && must_be_celsius(bare)) unit = temperature_unit("C");
  if (unit == nullptr) {
    doubts.push_back(fmt::format(
        "line {}: no unit is given for {}: add (C) or (F) to a header, or give --map \"{}=C\" or F",
        grid.rows[layout.header].line, fmt::join(names, ", "), printable(bare[0]->channel.name)));
    return probes;
  }
  if (layout.unit == nullptr) {
    log.notes.push_back(fmt::format("No unit is given for {}: {} is taken, {}.",
                                    fmt::join(names, ", "), unit->name,
                                    stated.size() == 1 ? "as for the other channels"
                                                       : "since in F the load would start frozen"));
  }
  for (std::size_t i = 0; i < probes.size(); ++i) {
    ChannelColumn& channel = layout.channels[i];
    if (channel.words.unit != nullptr) continue;
    channel.words.unit = unit;
    probes[i] = read_probe(grid, rows, channel);
    log.headers[channel.column].unit_assumed = layout.unit == nullptr;
  }
  return probes;
}

/// Turns one row for each channel and time into one row for each time.
std::vector<Probe> spread_channels(const Grid& grid, std::size_t selector,
                                   std::span<const std::size_t> rows, const Probe& all,
                                   std::vector<double>& seconds, const ReadOptions& options) {
  std::vector<double> times = seconds;
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::vector<Probe> probes;
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0, time = 0; i < rows.size() && probes.size() <= most_channels; ++i) {
    const std::string_view label = grid.at(rows[i], selector);
    const auto [place, is_new] = places.emplace(label, probes.size());
    if (is_new) {
      ChannelWords words = channel_words(label, true);
      apply_options(words, label, options);
      probes.push_back({{words.is_other && !parse_number(label) ? "" : words.name, words.role},
                        std::vector<double>(times.size(), no_value),
                        std::vector<bool>(times.size())});
    }
    if (seconds[i] > times[time]) ++time;
    Probe& probe = probes[place->second];
    probe.celsius[time] = all.celsius[i];
    probe.faulty[time] = all.faulty[i];
    probe.channel.marked += all.faulty[i] ? 1 : 0;
  }
  if (probes.size() <= most_channels) {
    std::erase_if(probes, [](const Probe& probe) {
      return probe.channel.name.empty() ||
             (probe.channel.marked == 0 && std::ranges::none_of(probe.celsius, has_value));
    });
  }
  seconds = std::move(times);
  return probes;
}

/// Whether many rows give one time two very different readings, as unnamed channels in turn do.
bool mixes_channels(std::span<const double> seconds, const Probe& probe) {
  constexpr double apart = 15;  // [K]
  constexpr std::size_t many = 5;
  std::size_t clashes = 0;
  for (std::size_t i = 1; i < seconds.size(); ++i) {
    if (seconds[i] == seconds[i - 1] && std::abs(probe.celsius[i] - probe.celsius[i - 1]) > apart) {
      ++clashes;
    }
  }
  return clashes >= many && seconds.size() < 50 * clashes;
}

void add_probe(Log& log, Probe probe) {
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

}  // namespace

std::string_view name_of(ChannelRole role) {
  constexpr std::array<std::string_view, 4> names{"unnamed", "air", "metal", "set point"};
  return names[static_cast<std::size_t>(role)];
}

std::string elapsed_text(double seconds) {
  const long whole = std::lround(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

double Log::minutes_at_or_above(const LogChannel& channel, double celsius) const {
  const std::vector<double>& times = seconds();
  const std::vector<double>& readings = this->celsius(channel);
  double total = 0;
  for (std::size_t row = 0, last = 0; row < times.size(); ++row) {
    if (!has_value(readings[row])) continue;
    const auto [low, high] = std::minmax(readings[last], readings[row]);
    if (has_value(readings[last]) && high >= celsius) {
      total += (times[row] - times[last]) * (low >= celsius ? 1 : (high - celsius) / (high - low));
    }
    last = row;
  }
  return total / 60;
}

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
    probes = read_probes(grid, *layout, rows, log, doubts);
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
    probes = spread_channels(grid, *layout->selector, rows, probes[0], clock.seconds, options);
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

  const auto describe = [&](std::size_t column, std::string_view name, std::string_view unit) {
    log.headers[column].column = name;
    log.headers[column].unit = unit;
    log.headers[column].known = true;
  };
  describe(layout->clock.column, "time_s", clock.unit);
  if (layout->date) describe(layout->date->column, "time_s", "date");
  if (layout->selector) describe(*layout->selector, "each channel", "");
  for (std::size_t i = 0; i < (layout->selector ? 1 : layout->channels.size()); ++i) {
    describe(layout->channels[i].column, layout->selector ? "each channel" : log.channels[i].name,
             layout->channels[i].words.unit->name);
  }
  std::vector<std::string> unused;
  for (const HeaderReading& header : log.headers) {
    if (!header.known && !header.header.empty()) unused.push_back(cite(header.header));
  }
  if (!unused.empty()) {
    log.notes.push_back(fmt::format("Columns that are not used: {}.", fmt::join(unused, ", ")));
  }
  return log;
}

}  // namespace remelt::io
