#include "remelt/io/log_by_row.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "remelt/io/log_units.hpp"
#include "remelt/io/number_text.hpp"

namespace remelt::io {

namespace {

/// What a channel's name, and the option for it, say. A K in the name is the thermocouple's type.
ChannelWords label_words(std::string_view label, const ReadOptions& options) {
  ChannelWords words = channel_words(label, true);
  if (words.unit == temperature_unit("K")) words.unit = nullptr;
  apply_options(words, label, options);
  return words;
}

}  // namespace

void take_label_units(const Grid& grid, LogLayout& layout, std::span<const std::size_t> rows,
                      const ReadOptions& options) {
  ChannelColumn& values = layout.channels[0];
  values.label_column = *layout.selector;
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < rows.size() && seen.size() <= most_channels; ++i) {
    const std::string_view label = grid.at(rows[i], values.label_column);
    if (!seen.insert(label).second) continue;
    const Unit* const unit = label_words(label, options).unit;
    if (unit == nullptr) continue;
    values.label_units.emplace(label, unit);
    if (values.words.unit == nullptr)
      values.words.unit = layout.unit == nullptr ? unit : layout.unit;
  }
}

std::vector<Probe> spread_channels(const Grid& grid, const LogLayout& layout,
                                   std::span<const std::size_t> rows, const Probe& all,
                                   std::vector<double>& seconds, const ReadOptions& options) {
  std::vector<double> times = seconds;
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::vector<Probe> probes;
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0, time = 0; i < rows.size() && probes.size() <= most_channels; ++i) {
    const std::string_view label = grid.at(rows[i], *layout.selector);
    const auto [place, is_new] = places.emplace(label, probes.size());
    if (is_new) {
      const ChannelWords words = label_words(label, options);
      probes.push_back({{words.is_other && !parse_number(label) ? "" : words.name, words.role},
                        std::vector<double>(times.size(), no_value),
                        std::vector<bool>(times.size())});
      probes.back().stated = stated_unit(words.unit == nullptr ? layout.channels[0].words : words);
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

}  // namespace remelt::io
