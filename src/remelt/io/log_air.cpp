#include "remelt/io/log_air.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/io/text.hpp"

// The thresholds are set by judgement.
namespace remelt::io {
namespace {

constexpr double warm_celsius = 50;
constexpr double slowest_air = 1800;  // [s]
constexpr double least_lead = 600;    // [s]

struct Heating {
  Probe* probe;
  double warm;  // when it first passes warm_celsius [s]
  double hot;   // when it has made nine tenths of its rise [s]
};

/// When a probe first stays this hot for three readings, which a spike does not.
double first_at(std::span<const double> seconds, const Probe& probe, double celsius) {
  std::size_t run = 0;
  double first = seconds.back();
  for (std::size_t row = 0; row < seconds.size() && run < 3; ++row) {
    if (!has_value(probe.celsius[row])) continue;
    run = probe.celsius[row] >= celsius ? run + 1 : 0;
    if (run == 1) first = seconds[row];
  }
  return first;
}

/// The upper quartile of the hot readings, which no spike or overshoot moves; no_value if cold.
double plateau(const Probe& probe) {
  std::vector<double> hot = probe.celsius;
  std::erase_if(hot, [](double c) { return !has_value(c) || c <= oven_celsius; });
  if (hot.size() < 2) return no_value;
  const auto quartile = hot.begin() + (std::ssize(hot) * 3 / 4);
  std::ranges::nth_element(hot, quartile);
  return *quartile;
}

}  // namespace

void find_air(std::span<const double> seconds, std::span<Probe> probes,
              std::vector<std::string>& notes) {
  constexpr double room_celsius = 20;
  std::vector<Heating> all;
  for (Probe& probe : probes) {
    const double level = plateau(probe);
    if (probe.channel.role == ChannelRole::set_point || !has_value(level)) continue;
    all.push_back({&probe, first_at(seconds, probe, warm_celsius),
                   first_at(seconds, probe, level - ((level - room_celsius) / 10))});
  }
  if (all.size() < 2) return;
  std::ranges::sort(all, {}, &Heating::hot);
  const double start = std::ranges::min(all, {}, &Heating::warm).warm;
  const double lead = all.front().hot - start;
  const auto rest = std::ranges::find_if(
      all, [&](const Heating& h) { return h.hot - start > (1.5 * lead) + (least_lead / 5); });
  if (rest == all.end() || lead > slowest_air) return;
  const double lag = rest->hot - start;
  const std::span leaders(all.begin(), rest);
  if (lag < 2 * lead || lag - lead < least_lead ||
      std::ranges::any_of(
          leaders, [](const Heating& h) { return h.probe->channel.role == ChannelRole::metal; })) {
    return;
  }
  for (const Heating& leader : leaders) {
    LogChannel& channel = leader.probe->channel;
    if (channel.role != ChannelRole::unnamed) continue;
    channel.role = ChannelRole::air;
    notes.push_back(fmt::format(
        "{} is taken to be the air, since it is hot {:.0f} min before {}: if it is in the metal, "
        "give --map \"{}=metal\".",
        cite(channel.name), (rest->hot - leader.hot) / 60, cite(rest->probe->channel.name),
        printable(channel.name)));
  }
}

}  // namespace remelt::io
