#include "remelt/io/log_placement.hpp"

#include <algorithm>
#include <cmath>

namespace remelt::io {

void drop_loose_in_air(Screen& probe) {
  const auto air = std::ranges::find(probe.peers(), ChannelRole::air,
                                     [](const Probe* peer) { return peer->channel.role; });
  if (probe.is_air() || air == probe.peers().end()) return;
  const auto gap = [&](std::size_t i) { return (*air)->celsius[probe.row(i)] - probe.value(i); };
  for (std::size_t i = 1, from = 0, before = 0; i < probe.size(); ++i) {
    while (from + 1 < i && probe.time(i) - probe.time(from) > longest_spike) ++from;
    while (before + 1 < from && probe.time(from) - probe.time(before) > longest_spike) ++before;
    const double rise = probe.value(i) - probe.value(from);
    const double earlier = probe.value(from) - probe.value(before);
    if (probe.time(i) - probe.time(from) <= 2 * longest_spike &&
        probe.value(before) > probe.value(0) + least_spike && gap(from) > least_spike &&
        std::abs(gap(i)) < gap(from) / 4 && rise > gap(from) / 2 && earlier > 0 &&
        rise > abrupt * earlier && gap(before) > gap(from)) {
      probe.drop(from + 1, probe.size());
      break;
    }
  }
  probe.report("following the air, as a probe does that has left the metal");
}

void drop_fallen_out(Screen& probe) {
  if (probe.is_air()) return;
  double peak = no_value;
  for (std::size_t i = 0, hot = 0; i < probe.size(); ++i) {
    peak = std::fmax(peak, probe.value(i));
    if (probe.value(i) > peak - near_together) hot = i;
    if (peak < oven_celsius + far_apart || probe.value(i) > oven_celsius - far_apart) continue;
    const std::size_t later =
        std::min<std::size_t>(std::ranges::lower_bound(probe.seconds(), probe.time(i) + lasting) -
                                  probe.seconds().begin(),
                              probe.seconds().size() - 1);
    std::size_t metals = 0;
    std::size_t hot_metals = 0;
    for (const Probe* peer : probe.peers()) {
      if (peer->channel.role == ChannelRole::air || !has_value(peer->celsius[later])) continue;
      ++metals;
      if (peer->celsius[later] > peak - near_together) ++hot_metals;
    }
    if (metals > 0 && hot_metals == metals) probe.drop(hot + 1, probe.size());
    break;
  }
  probe.report("cooling while the rest of the load stays hot");
}

void drop_hotter_than_air(Screen& probe) {
  if (probe.is_air() || probe.size() == 0) return;
  double hottest = probe.value(0);  // of the peers, in as many rows as were needed
  for (std::size_t i = 0, row = 0, first = 0; i < probe.size(); ++i) {
    const auto is_hotter = [&] { return probe.value(i) > hottest + far_apart; };
    for (; row <= probe.row(i) && is_hotter(); ++row) {
      for (const Probe* peer : probe.peers()) hottest = std::fmax(hottest, peer->celsius[row]);
    }
    if (!is_hotter() || !has_value(probe.air_at(i))) {
      first = i + 1;
    } else if (i - first >= spike_readings && probe.time(i) - probe.time(first) >= lasting) {
      probe.drop(i, probe.size());
      break;
    } else {
      probe.drop(i, i + 1);
    }
  }
  probe.report("far hotter than the air");
}

}  // namespace remelt::io
