#include "remelt/jobs/log_rivals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/io/text.hpp"
#include "remelt/wrought/cycle_summary.hpp"

// The thresholds are set by judgement.
namespace remelt::jobs {
namespace {

constexpr double unseen_heating = hour;  // before a log that starts hot
constexpr double fastest_load = 1800;    // to heat in less is as likely to be the air [s]
constexpr double load_lag = 2700;        // the time constant of a dense load [s]
constexpr double unloaded = to_kelvin(70);

Rival begun_earlier(const ThermalHistory& history) {
  const HistoryPoint& start = history.front();
  Rival rival{{start},
              fmt::format("the log starts at {:.0f} C: earlier heating is not counted, and the "
                          "interval allows for an hour of it",
                          to_celsius(start.temperature))};
  for (const HistoryPoint& point : history) {
    rival.history.push_back({point.time + unseen_heating, point.temperature});
  }
  return rival;
}

/// The first and the last heating alone, if the probe was cold between them.
void add_single_loads(std::vector<Rival>& rivals, const ThermalHistory& history) {
  const auto is_hot = [](const HistoryPoint& point) { return point.temperature > ageing_range; };
  const auto is_cold = [](const HistoryPoint& point) { return point.temperature < unloaded; };
  std::vector<ThermalHistory::const_iterator> pauses;
  for (auto point = std::ranges::find_if(history, is_hot); point != history.end();) {
    const auto cold = std::find_if(point, history.end(), is_cold);
    point = std::find_if(cold, history.end(), is_hot);
    if (point != history.end()) pauses.push_back(cold);
  }
  if (pauses.empty()) return;
  rivals.push_back(
      {{history.begin(), std::next(pauses.front())},
       fmt::format("the probe is heated {} times, and the interval allows for a load that had only "
                   "the first or the last: if they are different loads, keep the rows of one",
                   pauses.size() + 1)});
  rivals.push_back({{pauses.back(), history.end()}});
}

bool heats_like_air(const ThermalHistory& history, double peak) {
  const auto time_at = [&](double level) {
    const auto to = std::ranges::find_if(
        history, [&](const HistoryPoint& p) { return p.temperature >= level; });
    if (to == history.begin()) return to->time;
    const HistoryPoint& from = *std::prev(to);
    return std::lerp(from.time, to->time,
                     (level - from.temperature) / (to->temperature - from.temperature));
  };
  return time_at(std::lerp(wrought::room_temperature, peak, 0.9)) -
             time_at(wrought::storage_range) <
         fastest_load;
}

/// A load that starts cold in this air: dT/dt = (air - T) / load_lag.
ThermalHistory lagging(const ThermalHistory& air) {
  ThermalHistory load{{air.front().time, wrought::room_temperature}};
  for (std::size_t i = 1; i < air.size(); ++i) {
    const HistoryPoint& from = air[i - 1];
    const double duration = air[i].time - from.time;
    if (duration == 0) continue;
    const double slope = (air[i].temperature - from.temperature) / duration;
    const double transient = load.back().temperature - from.temperature + (slope * load_lag);
    const auto add = [&](double t) {
      load.push_back(
          {std::min(from.time + t, air[i].time),
           from.temperature + (slope * (t - load_lag)) + (transient * std::exp(-t / load_lag))});
    };
    constexpr int steps = 24;  // after which the transient is gone
    for (int k = 1; k <= steps && k * load_lag / 4 < duration; ++k) add(k * load_lag / 4);
    add(duration);
  }
  return load;
}

}  // namespace

std::vector<Rival> own_rivals(const io::Log& log, const io::LogChannel& channel,
                              const ThermalHistory& history) {
  std::vector<Rival> rivals;
  const double peak = std::ranges::max(history, {}, &HistoryPoint::temperature).temperature;
  if (peak <= ageing_range || peak > to_kelvin(io::quench_celsius)) return rivals;
  if (history.front().temperature > ageing_range) rivals.push_back(begun_earlier(history));
  add_single_loads(rivals, history);
  if (channel.role == io::ChannelRole::unnamed && heats_like_air(history, peak) &&
      std::ranges::count(log.channels, io::ChannelRole::air, &io::LogChannel::role) == 0) {
    rivals.push_back(
        {lagging(history),
         fmt::format("it heats as fast as air does, and the interval allows for a load that lags "
                     "by {:g} min: if it is in the metal, give --map \"{}=metal\"",
                     load_lag / 60, io::printable(channel.name))});
  }
  return rivals;
}

}  // namespace remelt::jobs
