#include "remelt/io/log_units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "remelt/io/log_readings.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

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

}  // namespace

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

StatedUnit stated_unit(const ChannelWords& words) {
  return {words.unit == nullptr || words.unit_is_mapped ? "" : words.unit->name, words.name};
}

std::string unit_doubt(const Probe& probe) {
  double low = no_value;
  double high = no_value;
  for (const double celsius : probe.celsius) {
    low = std::fmin(low, celsius);
    high = std::fmax(high, celsius);
  }
  const auto& [unit, header] = probe.stated;
  // A shop is at 40 to 110 F, or under 35 C. Ageing is at 250 to 470 F, or 120 to 245 C.
  std::string_view other;
  if (unit == "C" && low > 40 && high > 250 && high < 470) other = "F";
  if (unit == "C" && low > 273 && low < 313 && high > 390 && high < 520) other = "K";
  if (unit == "F" && low < 2 && high > 50 && high < 120) other = "C";
  if (other.empty()) return {};

  return fmt::format(
      "read in {0}, it runs from {2:.0f} to {3:.0f} C, but its numbers are those of ageing in {1}: "
      "correct the units in the file, or give --map \"{4}={1}\" or \"{4}={0}\"",
      unit, other, low, high, printable(header));
}

}  // namespace remelt::io
