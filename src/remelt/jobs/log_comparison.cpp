#include "remelt/jobs/log_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "remelt/io/text.hpp"

// The thresholds are set by judgement.
namespace remelt::jobs {
namespace {

constexpr double span_length = 600;  // [s]
constexpr double uniform = 8;        // the spread of a sound oven in its soak [K]
constexpr double air_head = 15;      // by which the air may be kept hotter than the load [K]
constexpr double far_below = 30;     // [K]
constexpr double settling = 1800;    // a gap that lasts this long is no lag [s]
constexpr double settled = 2;        // the most that a probe then moves [K]

bool is_ageing(double celsius) {
  return celsius > io::oven_celsius && celsius < io::quench_celsius;
}

double mean_of(const std::vector<double>& values, std::size_t begin, std::size_t end) {
  double sum = 0;
  double count = 0;
  for (std::size_t i = begin; i < end; ++i) {
    if (!has_value(values[i])) continue;
    sum += values[i];
    ++count;
  }
  return count > 0 ? sum / count : no_value;
}

}  // namespace

ProbeComparison::ProbeComparison(const io::Log& log) : log_(log), means_(log.channels.size()) {
  const std::vector<double>& seconds = log.seconds();
  std::vector<std::size_t> starts{0};
  for (std::size_t row = 1; row <= seconds.size(); ++row) {
    if (row < seconds.size() && seconds[row] - seconds[starts.back()] < span_length) continue;
    seconds_.push_back(mean_of(seconds, starts.back(), row));
    starts.push_back(row);
  }
  for (std::size_t channel = 0; channel < means_.size(); ++channel) {
    means_[channel].resize(seconds_.size(), no_value);
    if (log.channels[channel].role == io::ChannelRole::set_point) continue;
    const std::vector<double>& celsius = log.celsius(log.channels[channel]);
    for (std::size_t span = 0; span < seconds_.size(); ++span) {
      means_[channel][span] = mean_of(celsius, starts[span], starts[span + 1]);
    }
  }
}

bool ProbeComparison::is_air(std::size_t channel) const {
  return log_.channels[channel].role == io::ChannelRole::air;
}

/// The air probe that keeps nearest to this one, or else the metal probe that does.
std::optional<std::size_t> ProbeComparison::guide_of(std::size_t probe) const {
  std::optional<std::size_t> guide;
  std::pair<bool, double> best;
  for (std::size_t other = 0; other < means_.size(); ++other) {
    if (other == probe || std::ranges::none_of(means_[other], is_ageing)) continue;
    std::pair<bool, double> rank{!is_air(other), 0};
    for (std::size_t span = 0; span < seconds_.size(); ++span) {
      if (!is_ageing(means_[probe][span])) continue;
      rank.second += std::fmin(std::abs(means_[probe][span] - means_[other][span]), far_below);
    }
    if (guide && rank >= best) continue;
    guide = other;
    best = rank;
  }
  return guide;
}

/// Metal does not cool in hotter air, so either the load or the probe is out of it.
std::optional<ProbeComparison::Parting> ProbeComparison::find_fall(std::size_t probe,
                                                                   std::size_t air) const {
  double high = no_value;  // since the air was last the cooler
  std::size_t last_high = 0;
  for (std::size_t span = 0; span < seconds_.size(); ++span) {
    const double own = means_[probe][span];
    const double around = means_[air][span];
    if (!has_value(own) || !has_value(around)) continue;
    high = around < own || !is_ageing(around) ? own : std::fmax(high, own);
    if (own > high - settled) last_high = span;
    if (high < io::quench_celsius && own < high - air_head && own < around - far_below) {
      return Parting{last_high, span};
    }
  }
  return std::nullopt;
}

/// Beside a steady guide, a sound probe neither moves away from it nor settles far from the air.
std::optional<ProbeComparison::Parting> ProbeComparison::find_drift(std::size_t probe,
                                                                    std::size_t guide,
                                                                    std::size_t end) const {
  const std::vector<double>& own = means_[probe];
  const auto gap = [&](std::size_t span) { return own[span] - means_[guide][span]; };
  double low = no_value;  // of the guide, in its present steady stretch
  double high = no_value;
  std::size_t closest = 0;
  std::size_t last_near = 0;
  std::size_t last_moved = 0;
  for (std::size_t span = 0; span < end; ++span) {
    if (!has_value(gap(span))) continue;
    const double level = means_[guide][span];
    const bool steady = level - low <= uniform && high - level <= uniform;
    if (!is_ageing(level) || !steady) {
      low = high = level;
      closest = last_near = last_moved = span;
    }
    low = std::min(low, level);
    high = std::max(high, level);
    if (std::abs(gap(span)) < std::abs(gap(closest))) closest = span;
    if (std::abs(gap(span)) < std::abs(gap(closest)) + uniform) last_near = span;
    if (std::abs(own[span] - own[last_moved]) > settled) last_moved = span;
    const auto has_lasted = [&](std::size_t from) {
      return span > from + 1 && seconds_[span] - seconds_[from + 1] >= settling;
    };
    const bool is_off =
        is_air(guide) && is_ageing(own[span]) && (gap(span) > uniform || gap(span) < -air_head);
    if (!(has_lasted(last_near) || (is_off && has_lasted(last_moved))) ||
        is_borne_out(probe, span)) {
      continue;
    }
    while (closest > 0 && gap(closest) > settled) --closest;
    return Parting{closest, span};
  }
  return std::nullopt;
}

bool ProbeComparison::is_borne_out(std::size_t probe, std::size_t span) const {
  return std::ranges::count_if(means_, [&](const std::vector<double>& other) {
           return std::abs(other[span] - means_[probe][span]) < uniform / 2;
         }) > 1;
}

bool ProbeComparison::other_metal_falls(std::size_t probe, const Parting& fall) const {
  const std::size_t soon =
      std::ranges::upper_bound(seconds_, seconds_[fall.seen] + span_length) - seconds_.begin() - 1;
  for (std::size_t other = 0; other < means_.size(); ++other) {
    const double before = means_[other][fall.last_sound];
    if (other != probe && !is_air(other) && before > means_[probe][fall.last_sound] - far_below &&
        means_[other][soon] < before - uniform) {
      return true;
    }
  }
  return false;
}

ThermalHistory ProbeComparison::following(const ThermalHistory& history, std::size_t guide,
                                          std::size_t from) const {
  ThermalHistory joined =
      truncated(history, std::clamp(seconds_[from], history.front().time, history.back().time));
  for (std::size_t span = from; span < seconds_.size(); ++span) {
    const double level = means_[guide][span];
    if (!has_value(level) || seconds_[span] <= joined.back().time) continue;
    joined.push_back({seconds_[span], to_kelvin(std::min(level, io::quench_celsius))});
  }
  return joined;
}

std::optional<Rival> ProbeComparison::rival(std::size_t probe,
                                            const ThermalHistory& history) const {
  const std::optional<std::size_t> guide = guide_of(probe);
  if (!guide) return std::nullopt;
  const std::string& name = log_.channels[*guide].name;
  const auto fall = is_air(*guide) ? find_fall(probe, *guide) : std::nullopt;
  if (const auto drift = find_drift(probe, *guide, fall ? fall->seen : seconds_.size())) {
    const double gap = means_[probe][drift->seen] - means_[*guide][drift->seen];
    return Rival{
        following(history, *guide, drift->last_sound),
        fmt::format(
            "in a steady oven the probe reads {:.0f} K {} {} at {}, and the interval allows "
            "for either to be right: check both",
            std::abs(gap), gap > 0 ? "above" : "below", io::cite(name),
            io::elapsed_text(seconds_[drift->seen])),
        gap < 0};
  }
  if (!fall || other_metal_falls(probe, *fall)) return std::nullopt;
  return Rival{
      following(history, *guide, fall->last_sound),
      fmt::format(
          "the probe cools after {} while the air stays hot, and the interval allows for a load "
          "that stayed in: if the load came out, give --map \"{}=ignore\"",
          io::elapsed_text(seconds_[fall->last_sound]), io::printable(name)),
      true};
}

}  // namespace remelt::jobs
