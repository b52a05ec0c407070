#include "remelt/io/log_by_row.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "remelt/io/log_layout.hpp"
#include "remelt/io/number_text.hpp"

namespace remelt::io {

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
