#include "remelt/jobs/log_history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/model/row_reader.hpp"
#include "remelt/wrought/cycle_summary.hpp"

// The thresholds are set by judgement.
namespace remelt::jobs {
namespace {

constexpr double brief = 300;               // so little of a cycle may go unseen [s]
constexpr double shortest_gap = 900;        // [s]
constexpr double steady = 10;               // [K]
constexpr std::size_t most_turns = 50'000;  // a month of minutes; each costs the solver a step

/// The extremes of a channel from one time to another [K], and its longest silence [s].
struct Stretch {
  double low = no_value;
  double high = no_value;
  double silence = 0;
};

bool is_hot(const Stretch& stretch) { return stretch.high > ageing_range; }

Stretch stretch_of(const io::Log& log, const io::LogChannel& channel, double from, double to) {
  const std::vector<double>& seconds = log.seconds();
  const std::vector<double>& celsius = log.celsius(channel);
  Stretch stretch;
  double last = from;
  for (std::size_t row = std::ranges::lower_bound(seconds, from) - seconds.begin();
       row < seconds.size() && seconds[row] <= to; ++row) {
    if (!has_value(celsius[row])) continue;
    stretch.low = std::fmin(stretch.low, to_kelvin(celsius[row]));
    stretch.high = std::fmax(stretch.high, to_kelvin(celsius[row]));
    stretch.silence = std::max(stretch.silence, seconds[row] - last);
    last = seconds[row];
  }
  stretch.silence = std::max(stretch.silence, to - last);
  return stretch;
}

/// Whether any probe, in the air or in the metal, passes a test between two times.
template <class Test>
bool any_probe(const io::Log& log, double from, double to, Test test) {
  return std::ranges::any_of(log.channels, [&](const io::LogChannel& channel) {
    return channel.role != io::ChannelRole::set_point && test(stretch_of(log, channel, from, to));
  });
}

std::string find_fault(const io::Log& log, const io::LogChannel& channel,
                       const ThermalHistory& readings) {
  if (readings.empty() || readings.front().time == readings.back().time) {
    return "it has no believable readings";
  }
  if (!channel.unit_doubt.empty()) return channel.unit_doubt;
  const double end = log.seconds().back();
  const double peak = std::ranges::max(readings, {}, &HistoryPoint::temperature).temperature;
  if (to_celsius(peak) > model::temperature_limits.high) {
    return fmt::format("it reads {:.0f} C, above the limit of {:g} C: check its unit",
                       to_celsius(peak), model::temperature_limits.high);
  }
  if (has_value(channel.dead_from) && end - readings.back().time > brief) {
    const double last = readings.back().temperature;
    const bool has_cooled = last < ageing_range && peak > last + steady &&
                            !any_probe(log, channel.dead_from, end, [](const Stretch& stretch) {
                              return stretch.high > ageing_range + 30;
                            });
    if (!has_cooled) {
      return fmt::format("it failed at {}, before the cycle was over",
                         io::elapsed_text(channel.dead_from));
    }
  }
  if (readings.front().time > brief && readings.front().temperature > ageing_range) {
    return fmt::format("it has no reading until {}, when the metal was already hot",
                       io::elapsed_text(readings.front().time));
  }
  if (peak <= wrought::storage_range && any_probe(log, 0, end, is_hot)) {
    return "it stayed cold while the oven was hot, so it was not in the load";
  }
  return {};
}

/// Three times the usual step of the log. A short table of corners has no gaps but its marks.
double longest_step(const std::vector<double>& seconds) {
  std::vector<double> steps;
  for (std::size_t row = 1; row < seconds.size(); ++row) {
    steps.push_back(seconds[row] - seconds[row - 1]);
  }
  constexpr std::size_t most_corners = 8;
  std::ranges::sort(steps);
  return std::max(shortest_gap,
                  steps.size() < most_corners ? steps.back() : 3 * steps[steps.size() / 2]);
}

/// A long gap with a cold end or unlike ends hides how long the metal was hot.
std::string missed_change(const io::Log& log, const ThermalHistory& readings) {
  const double longest = std::max(hour, longest_step(log.seconds()));
  for (std::size_t i = 1; i < readings.size(); ++i) {
    const HistoryPoint& from = readings[i - 1];
    const HistoryPoint& to = readings[i];
    const bool has_changed = std::min(from.temperature, to.temperature) < ageing_range ||
                             std::abs(to.temperature - from.temperature) > 3 * steady;
    if (to.time - from.time > longest && has_changed &&
        any_probe(log, from.time, to.time, is_hot)) {
      return fmt::format("it has no reading from {} to {}, while the load heated or cooled",
                         io::elapsed_text(from.time), io::elapsed_text(to.time));
    }
  }
  return {};
}

/// The readings with the oven off in the gaps that no steady probe spans.
std::optional<Rival> with_cold_gaps(const io::Log& log, const ThermalHistory& readings) {
  const double longest = longest_step(log.seconds());
  ThermalHistory cold{readings.front()};
  double unseen = 0;
  double first = no_value;
  for (std::size_t i = 1; i < readings.size(); ++i) {
    const HistoryPoint& from = readings[i - 1];
    const HistoryPoint& to = readings[i];
    const auto vouches = [&](const Stretch& other) {
      return other.silence <= longest && other.low > ageing_range &&
             other.high - other.low < steady &&
             std::abs(to.temperature - from.temperature) < steady;
    };
    if (to.time - from.time > longest &&
        (std::max(from.temperature, to.temperature) > ageing_range ||
         any_probe(log, from.time, to.time, is_hot)) &&
        !any_probe(log, from.time, to.time, vouches)) {
      cold.push_back({from.time, wrought::room_temperature});
      cold.push_back({to.time, wrought::room_temperature});
      unseen += to.time - from.time;
      first = value_or(first, from.time);
    }
    cold.push_back(to);
  }
  if (unseen == 0) return {};
  return Rival{condensed(cold),
               fmt::format("no readings for {:.0f} min, first from {}: a straight line "
                           "is taken, and the interval allows for a cold oven",
                           unseen / 60, io::elapsed_text(first))};
}

/// A logger is switched on a while before loading. That wait is not all of the heat's storage.
void drop_wait(ThermalHistory& readings) {
  constexpr double warming = 3;  // [K]
  const HistoryPoint start = readings.front();
  const auto hot = std::ranges::find_if(readings, [](const HistoryPoint& point) {
    return point.temperature > wrought::storage_range;
  });
  if (hot == readings.begin() || hot == readings.end()) return;
  auto last_cold = std::prev(hot);
  while (last_cold->temperature > start.temperature + warming) --last_cold;
  if (last_cold->time - start.time < wrought::Recipe().storage) {
    readings.erase(readings.begin(), last_cold);
  }
}

}  // namespace

ThermalHistory condensed(const ThermalHistory& readings) {
  constexpr double window = 60;      // [s]
  constexpr double widest = 10;      // from a window's first reading [K]
  constexpr double tolerance = 0.1;  // under 1 % in the rate of ageing [K]
  ThermalHistory means{readings.front()};
  for (std::size_t begin = 1, end = 1; begin + 1 < readings.size(); begin = end) {
    const HistoryPoint& first = readings[begin];
    HistoryPoint sum;
    for (; end + 1 < readings.size() && readings[end].time - first.time < window &&
           std::abs(readings[end].temperature - first.temperature) < widest;
         ++end) {
      sum.time += readings[end].time - first.time;
      sum.temperature += readings[end].temperature;
    }
    const auto count = static_cast<double>(end - begin);
    // The ends of a window stay where a gap or a fast change adjoins it.
    const auto is_break = [&](std::size_t i) {
      return count > 1 &&
             (readings[i].time - readings[i - 1].time > window ||
              std::abs(readings[i].temperature - readings[i - 1].temperature) > widest);
    };
    if (is_break(begin)) means.push_back(first);
    means.push_back({first.time + (sum.time / count), sum.temperature / count});
    if (is_break(end)) means.push_back(readings[end - 1]);
  }
  means.push_back(readings.back());
  return simplified(means, tolerance);
}

ProbeHistory probe_history(const io::Log& log, const ProbeComparison& comparison,
                           std::size_t index) {
  const io::LogChannel& channel = log.channels[index];
  const std::vector<double>& seconds = log.seconds();
  const std::vector<double>& celsius = log.celsius(channel);
  ThermalHistory readings;
  for (std::size_t row = 0; row < seconds.size(); ++row) {
    if (has_value(celsius[row])) readings.push_back({seconds[row], to_kelvin(celsius[row])});
  }
  ProbeHistory probe{.fault = find_fault(log, channel, readings)};
  if (probe.fault.empty()) probe.fault = missed_change(log, readings);
  if (!probe.fault.empty()) return probe;
  if (channel.role == io::ChannelRole::unnamed) {
    probe.notes = "the probe is taken to be in the metal, though its name does not say so";
  }
  drop_wait(readings);
  probe.history = condensed(readings);
  if (probe.history.size() > most_turns) {
    return {.fault = fmt::format(
                "its course turns more than the limit of {} times: keep the rows of one load",
                most_turns)};
  }
  probe.rivals = own_rivals(log, channel, probe.history);
  for (const auto& rival :
       {comparison.rival(index, probe.history), with_cold_gaps(log, readings)}) {
    if (rival) probe.rivals.push_back(*rival);
  }
  for (const Rival& rival : probe.rivals) model::append_note(probe.notes, rival.note);
  const double soak = wrought::summarise(probe.history).ageing_temperature;
  if (soak > ageing_range) probe.soak = to_kelvin(std::round(to_celsius(soak)));
  if (readings.back().temperature > probe.soak - steady) {
    model::append_note(probe.notes, "the log ends in the soak: later ageing is not counted");
  }
  return probe;
}

}  // namespace remelt::jobs
