#include "remelt/io/log_stuck.hpp"

#include <algorithm>
#include <cmath>

namespace remelt::io {
namespace {

constexpr std::size_t long_run = 20;  // enough readings to show noise

/// The smallest change of a reading or of its step [K].
double resolution_of(const Screen& probe) {
  double resolution = no_value;
  for (std::size_t i = 1; i < probe.size(); ++i) {
    for (const double change :
         {std::abs(probe.step(i)), std::abs(probe.step(i) - probe.step(i - 1))}) {
      if (change > 1e-6 && !(change >= resolution)) resolution = change;
    }
  }
  return resolution;
}

/// Whether the readings before this one scatter by more than their rounding.
bool was_noisy(const Screen& probe, std::size_t end, double resolution) {
  if (end <= long_run) return false;
  std::size_t turns = 0;
  for (std::size_t i = end - long_run + 1; i < end; ++i) {
    const double bend = probe.step(i + 1) - probe.step(i);
    if (std::abs(bend) > 2.5 * resolution && bend * (probe.step(i) - probe.step(i - 1)) < 0)
      ++turns;
  }
  return turns >= long_run / 4;
}

/// Whether the others' readings go up and down throughout a long run.
bool others_flicker(const Screen& probe, std::size_t begin, std::size_t end) {
  std::size_t turns = 0;
  for (std::size_t i = begin + 2; i < end && turns < long_run / 2; ++i) {
    const double middle = probe.peers_at(i - 1);
    if ((probe.peers_at(i) - middle) * (middle - probe.peers_at(i - 2)) < 0) ++turns;
  }
  return turns >= long_run / 2;
}

/// Whether the probe had all but stopped before this reading, as metal does that nears its level.
bool has_settled(const Screen& probe, std::size_t end) {
  constexpr double span = 600;            // [s]
  constexpr double fastest = 2.5 / span;  // [K/s]
  std::size_t begin = end;
  while (begin > 0 && probe.time(end) - probe.time(begin) < span) --begin;
  return std::abs(probe.value(end) - probe.value(begin)) <
         fastest * (probe.time(end) - probe.time(begin));
}

/// How hot the others must be to show that a probe should have warmed [C].
double too_hot_beside(const Screen& probe, std::size_t begin, std::size_t end, bool lost_noise) {
  const double value = probe.value(begin);
  if (!lost_noise && has_settled(probe, begin)) {
    // Its distance from the others is then its own, and a load that is out does not warm again.
    if (value < oven_celsius / 2) return hottest_reading;
    return std::fmax(value, probe.peers_at(begin)) + far_apart;
  }
  // The air may be kept hotter than the load.
  const bool is_telling = lost_noise || std::ranges::any_of(probe.peers(), [](const Probe* peer) {
                            return peer->channel.role != ChannelRole::air;
                          });
  return value + (is_telling && others_flicker(probe, begin, end) ? near_together : far_apart);
}

/// Whether the others leave a run of one value for long.
bool is_left_behind(const Screen& probe, std::size_t begin, std::size_t end, double too_hot) {
  const double value = probe.value(begin);
  double apart = 0;
  double hottest = no_value;
  bool was_left = false;
  for (std::size_t i = begin; i < end && apart < lasting; ++i) {
    const double others = probe.peers_at(i);
    hottest = std::fmax(hottest, others);
    // The air may be cool while the load cools, and stay hot when the load is taken out. Metal
    // that is as hot as the air has no cause to follow other metal down.
    const bool is_left = probe.is_air()
                             ? others > too_hot && others >= hottest - (near_together / 2)
                             : others > too_hot || (others < std::min(hottest, value) - far_apart &&
                                                    !(probe.air_at(i) > value - near_together));
    if (is_left && was_left) apart += probe.time(i) - probe.time(i - 1);
    was_left = is_left;
  }
  return apart >= lasting;
}

}  // namespace

void drop_stuck(Screen& probe) {
  const bool is_alone = probe.peers().empty();
  const double resolution = resolution_of(probe);
  for (std::size_t begin = 0, end = 0; begin < probe.size(); begin = end) {
    while (end < probe.size() && probe.value(end) == probe.value(begin)) ++end;
    if (end - begin < spike_readings || probe.time(end - 1) - probe.time(begin) < lasting) continue;
    const double release =
        (is_alone ? least_spike : far_apart) + (abrupt * std::abs(probe.step(end + 1)));
    if (end < probe.size() && std::abs(probe.step(end)) < release) continue;
    const bool lost_noise = was_noisy(probe, begin, resolution);
    if (is_alone
            ? lost_noise && end - begin >= long_run && probe.value(begin) > oven_celsius / 2
            : is_left_behind(probe, begin, end, too_hot_beside(probe, begin, end, lost_noise))) {
      probe.drop(begin, end);
    }
  }
  probe.report(is_alone ? "stuck at one value" : "stuck at one value while the others moved");
}

}  // namespace remelt::io
