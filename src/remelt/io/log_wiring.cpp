#include "remelt/io/log_wiring.hpp"

#include <algorithm>
#include <cmath>

namespace remelt::io {
namespace {

constexpr double least_break = 50;  // a step that need not return to be a fault [K]
constexpr double slow_rate = 0.05;  // any load can follow this [K/s]
constexpr double fast_rate = 0.5;   // no load in air does [K/s]
constexpr double icy_celsius = 1;   // an open input often reads 0

/// Whether another probe moves with the step to a reading, then or just before.
bool is_shared(const Screen& probe, std::size_t i) {
  return std::ranges::any_of(probe.peers(), [&](const Probe* peer) {
    const auto share = [&](std::size_t from) {
      return (peer->celsius[probe.row(i)] - peer->celsius[probe.row(from)]) / probe.step(i);
    };
    return share(i - 1) > 0.25 || (i > 1 && share(i - 2) > 1);
  });
}

/// The reading after the last that a fault at i spoils; i if there is no fault.
std::size_t end_of_jump(const Screen& probe, std::size_t i) {
  const double jump = probe.step(i);
  const double size = std::abs(jump);
  if (size < least_spike + (abrupt * std::abs(probe.step(i - 1)))) return i;
  const bool is_icy = probe.value(i) <= icy_celsius;
  const double rate = size / (probe.time(i) - probe.time(i - 1));
  if (probe.is_air() && !is_icy && (jump < 0 || size < least_break))
    return i;  // a door, or the burner
  const bool is_impossible = is_icy || rate > fast_rate;
  const bool is_alone = has_value(probe.peers_at(i)) && !is_shared(probe, i);
  if (!is_impossible && !is_alone && (!probe.peers().empty() || rate < slow_rate)) return i;
  // In a sparse log, a load may reach the heat of the oven in one step.
  if (!is_impossible && probe.time(i) - probe.time(i - 1) > longest_spike &&
      std::abs(probe.value(i) - probe.peers_at(i)) <
          std::abs(probe.value(i - 1) - probe.peers_at(i))) {
    return i;
  }
  // With no other probe to say otherwise, a few readings far apart are a hold.
  const std::size_t most = is_impossible || is_alone ? spike_readings : 1;
  const auto returns = [&](std::size_t j) { return probe.step(j) / jump < -0.5; };
  for (std::size_t j = i + 1;
       j < probe.size() && (j - i <= most || probe.time(j) - probe.time(i) <= longest_spike); ++j) {
    if (returns(j) && std::abs(probe.value(j) - probe.value(i - 1)) < size / 2) return j;
  }
  if (size < least_break || size < abrupt * std::abs(probe.step(i + 1)) ||
      probe.value(i - 1) > quench_celsius) {
    return i;
  }
  // A fall is the load coming out, unless it is too fast or other metal stays hot.
  const bool metal_stays = std::ranges::any_of(probe.peers(), [&](const Probe* peer) {
    return peer->channel.role != ChannelRole::air && peer->celsius[probe.row(i)] > oven_celsius;
  });
  const bool leaves_peers = is_alone && std::abs(probe.value(i) - probe.peers_at(i)) >
                                            std::abs(probe.value(i - 1) - probe.peers_at(i));
  const bool is_break = probe.peers().empty()
                            ? i > 1 && is_impossible && probe.value(i - 1) > oven_celsius
                            : leaves_peers && (is_impossible || jump > 0 || metal_stays);
  if (!is_icy && (probe.is_air() || !is_break)) return i;
  std::size_t end = i + 1;
  while (end < probe.size() && !returns(end)) ++end;
  return end;
}

}  // namespace

void drop_strays(Screen& probe) {
  std::size_t end = probe.size();
  while (end > 0 && probe.row(end - 1) + 1 < probe.seconds().size() &&
         probe.is_faulty(probe.row(end - 1) + 1)) {
    std::size_t begin = end - 1;
    while (begin > 0 && end - begin < spike_readings && !probe.is_faulty(probe.row(begin) - 1))
      --begin;
    if (begin == 0 || end - begin >= spike_readings) break;
    probe.drop(begin, end);
    end = begin;
  }
  probe.report("between fault marks");
}

void drop_erratic(Screen& probe) {
  constexpr std::size_t many = 8;
  constexpr std::size_t among = 20;
  if (probe.is_air()) return;
  std::vector<std::size_t> turns;
  std::size_t end = 0;
  for (std::size_t i = 1; i + 1 < probe.size(); ++i) {
    if (probe.step(i) * probe.step(i + 1) > 0 || std::abs(probe.step(i)) < least_spike ||
        std::abs(probe.step(i + 1)) < least_spike) {
      continue;
    }
    turns.push_back(i);
    if (turns.size() < many || i - turns[turns.size() - many] >= among) continue;
    probe.drop(std::max(end, turns[turns.size() - many]), i + 1);
    end = i + 1;
  }
  if (end > 0 && probe.size() - end < among) probe.drop(end, probe.size());
  probe.report("leaping up and down");
}

void drop_jumps(Screen& probe) {
  if (probe.size() > 2 && -probe.step(1) > least_break + (abrupt * std::abs(probe.step(2))) &&
      probe.value(0) > probe.peers_at(0) + least_break && !is_shared(probe, 1)) {
    probe.drop(0, 1);
  }
  for (std::size_t i = 1; i < probe.size(); ++i) {
    const std::size_t end = end_of_jump(probe, i);
    probe.drop(i, end);
    i = std::max(i, end);
  }
  probe.report("in a jump that the load cannot have made");
}

}  // namespace remelt::io
