#include "remelt/io/log_probes.hpp"

#include <algorithm>

#include "remelt/io/log_air.hpp"
#include "remelt/io/log_placement.hpp"
#include "remelt/io/log_stuck.hpp"
#include "remelt/io/log_wiring.hpp"

namespace remelt::io {
namespace {

bool is_in_oven(const Probe& probe) {
  return probe.channel.role != ChannelRole::set_point &&
         std::ranges::any_of(probe.celsius, [](double c) { return c > oven_celsius; });
}

void find_death(Screen& probe) { probe.find_death(); }

}  // namespace

std::vector<std::string> screen_probes(std::span<const double> seconds, std::span<Probe> probes) {
  std::vector<std::string> notes;
  find_air(seconds, probes, notes);
  // Each test sees all the probes as the tests before it left them.
  for (const auto test : {drop_strays, drop_erratic, drop_jumps, drop_stuck, drop_loose_in_air,
                          drop_fallen_out, drop_hotter_than_air, find_death}) {
    std::vector<const Probe*> in_oven;
    for (const Probe& probe : probes) {
      if (is_in_oven(probe)) in_oven.push_back(&probe);
    }
    for (Probe& probe : probes) {
      if (probe.channel.role == ChannelRole::set_point) continue;
      Screen screen(seconds, in_oven, probe, notes);
      test(screen);
      if (!is_in_oven(probe)) std::erase(in_oven, &probe);
    }
  }
  return notes;
}

}  // namespace remelt::io
