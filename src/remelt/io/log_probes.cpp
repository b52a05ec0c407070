#include "remelt/io/log_probes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/io/log_air.hpp"
#include "remelt/io/text.hpp"

// The thresholds are set by judgement, well clear of a sound thermocouple's noise.
namespace remelt::io {
namespace {

constexpr double least_spike = 15;         // [K]
constexpr double least_break = 50;         // a step that need not return to be a fault [K]
constexpr double abrupt = 3;               // a jump is this many times the steps beside it
constexpr double longest_spike = 300;      // [s]
constexpr std::size_t spike_readings = 3;  // however far apart they are
constexpr std::size_t long_run = 20;       // enough readings to show noise
constexpr double slow_rate = 0.05;         // any load can follow this [K/s]
constexpr double fast_rate = 0.5;          // no load in air does [K/s]
constexpr double far_apart = 30;           // [K]
constexpr double apart_from_noise = 10;    // enough, if only the others show any noise [K]
constexpr double shortest_stuck = 900;     // [s]
constexpr double oven_celsius = 100;       // a channel that stays colder is not in the oven
constexpr double quench_celsius = 400;     // from above this, a sudden fall is a quench
constexpr double icy_celsius = 1;          // an open input often reads 0

/// Screens one probe, beside the others.
class Screen {
 public:
  Screen(std::span<const double> seconds, std::span<Probe> probes, Probe& probe,
         std::vector<std::string>& notes)
      : seconds_(seconds), probe_(probe), notes_(notes) {
    for (const Probe& other : probes) {
      if (&other != &probe && other.channel.role != ChannelRole::set_point &&
          std::ranges::any_of(other.celsius, [](double c) { return c > oven_celsius; })) {
        peers_.push_back(&other);
      }
    }
    list_readings();
  }

  /// A loose wire gives stray numbers between its fault marks.
  void drop_strays() {
    std::size_t end = rows_.size();
    while (end > 0 && rows_[end - 1] + 1 < seconds_.size() && probe_.faulty[rows_[end - 1] + 1]) {
      std::size_t begin = end - 1;
      while (begin > 0 && end - begin < spike_readings && !probe_.faulty[rows_[begin] - 1]) --begin;
      if (begin == 0 || end - begin >= spike_readings) break;
      drop(begin, end);
      end = begin;
    }
    report("between fault marks");
  }

  /// A failing junction gives numbers that leap up and down, too often to be spikes.
  void drop_erratic() {
    constexpr std::size_t many = 8;
    constexpr std::size_t among = 20;
    if (is_air()) return;
    std::vector<std::size_t> turns;
    std::size_t end = 0;
    for (std::size_t i = 1; i + 1 < rows_.size(); ++i) {
      if (step(i) * step(i + 1) > 0 || std::abs(step(i)) < least_spike ||
          std::abs(step(i + 1)) < least_spike) {
        continue;
      }
      turns.push_back(i);
      if (turns.size() < many || i - turns[turns.size() - many] >= among) continue;
      drop(std::max(end, turns[turns.size() - many]), i + 1);
      end = i + 1;
    }
    if (end > 0 && rows_.size() - end < among) drop(end, rows_.size());
    report("leaping up and down");
  }

  void drop_jumps() {
    if (rows_.size() > 2 && -step(1) > least_break + (abrupt * std::abs(step(2))) &&
        value(0) > peers_at(0) + least_break && !is_shared(1)) {
      drop(0, 1);
    }
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      const std::size_t end = end_of_jump(i);
      drop(i, end);
      i = std::max(i, end);
    }
    report("in a jump that the load cannot have made");
  }

  void drop_stuck() {
    for (std::size_t begin = 0, end = 0; begin < rows_.size(); begin = end) {
      while (end < rows_.size() && value(end) == value(begin)) ++end;
      if (end - begin < spike_readings || time(end - 1) - time(begin) < shortest_stuck) continue;
      const double release = peers_.empty() ? least_spike : far_apart;
      if (end < rows_.size() &&
          std::abs(step(end)) < release + (abrupt * std::abs(step(end + 1)))) {
        continue;
      }
      if (peers_.empty() && end - begin >= long_run && value(begin) > oven_celsius / 2 &&
          was_noisy(begin)) {
        drop(begin, end);
      }
      const double margin = others_flicker(begin, end) ? apart_from_noise : far_apart;
      double apart = 0;
      double hottest = no_value;
      bool was_left = false;
      for (std::size_t i = begin; i < end && apart < shortest_stuck; ++i) {
        const double others = peers_at(i);
        hottest = std::fmax(hottest, others);
        // The air may be cool while the load cools, and stay hot when the load is taken out.
        const bool load_cools = is_air() && others < hottest - apart_from_noise / 2;
        const bool is_left = (others > value(begin) + margin && !load_cools) ||
                             (!is_air() && others < std::min(hottest, value(begin)) - far_apart);
        if (is_left && was_left) apart += time(i) - time(i - 1);
        was_left = is_left;
      }
      if (apart >= shortest_stuck) drop(begin, end);
    }
    report(peers_.empty() ? "stuck at one value" : "stuck at one value while the others moved");
  }

  /// A probe that leaves the metal as it heats closes its gap to the air all at once.
  void drop_loose_in_air() {
    const auto air = std::ranges::find(peers_, ChannelRole::air,
                                       [](const Probe* peer) { return peer->channel.role; });
    if (is_air() || air == peers_.end()) return;
    const auto gap = [&](std::size_t i) { return (*air)->celsius[rows_[i]] - value(i); };
    for (std::size_t i = 1, from = 0, before = 0; i < rows_.size(); ++i) {
      while (from + 1 < i && time(i) - time(from) > longest_spike) ++from;
      while (before + 1 < from && time(from) - time(before) > longest_spike) ++before;
      const double rise = value(i) - value(from);
      const double earlier = value(from) - value(before);
      if (time(i) - time(from) <= 2 * longest_spike && value(before) > value(0) + least_spike &&
          gap(from) > least_spike && std::abs(gap(i)) < gap(from) / 4 && rise > gap(from) / 2 &&
          earlier > 0 && rise > abrupt * earlier && gap(before) > gap(from)) {
        drop(from + 1, rows_.size());
        break;
      }
    }
    report("following the air, as a probe does that has left the metal");
  }

  /// A probe that falls out cools while the rest of the load stays hot. With only the air hot, the
  /// load may have been taken out.
  void drop_fallen_out() {
    if (is_air()) return;
    double peak = no_value;
    for (std::size_t i = 0, hot = 0; i < rows_.size(); ++i) {
      peak = std::fmax(peak, value(i));
      if (value(i) > peak - apart_from_noise) hot = i;
      if (peak < oven_celsius + far_apart || value(i) > oven_celsius - far_apart) continue;
      const std::size_t later = std::min<std::size_t>(
          std::ranges::lower_bound(seconds_, time(i) + shortest_stuck) - seconds_.begin(),
          seconds_.size() - 1);
      std::size_t metals = 0;
      std::size_t hot_metals = 0;
      for (const Probe* peer : peers_) {
        if (peer->channel.role == ChannelRole::air || !has_value(peer->celsius[later])) continue;
        ++metals;
        if (peer->celsius[later] > peak - apart_from_noise) ++hot_metals;
      }
      if (metals > 0 && hot_metals == metals) drop(hot + 1, rows_.size());
      break;
    }
    report("cooling while the rest of the load stays hot");
  }

  /// Metal cannot be hotter than the air has been. If another probe is too, the air's is wrong.
  void drop_hotter_than_air() {
    if (is_air() || rows_.empty()) return;
    double hottest = value(0);
    for (std::size_t row = 0, i = 0; i < rows_.size(); ++row) {
      bool has_air = false;
      for (const Probe* peer : peers_) {
        hottest = std::fmax(hottest, peer->celsius[row]);
        has_air |= peer->channel.role == ChannelRole::air && has_value(peer->celsius[row]);
      }
      if (row != rows_[i]) continue;
      if (has_air && value(i) > hottest + far_apart) drop(i, i + 1);
      ++i;
    }
    report("far hotter than the air");
  }

  void find_death() {
    const std::size_t next = rows_.empty() ? 0 : rows_.back() + 1;
    if (next == seconds_.size()) return;
    // A channel that is read less often than the others ends in empty cells.
    if (rows_.size() > 1 && !probe_.faulty.back() &&
        seconds_.back() - seconds_[next - 1] <= time(rows_.size() - 1) - time(rows_.size() - 2)) {
      return;
    }
    probe_.channel.dead_from = seconds_[next];
    notes_.push_back(fmt::format("{} has no believable reading from {} on.",
                                 cite(probe_.channel.name), elapsed_text(seconds_[next])));
  }

 private:
  void list_readings() {
    rows_.clear();
    for (std::size_t row = 0; row < seconds_.size(); ++row) {
      if (has_value(probe_.celsius[row])) rows_.push_back(row);
    }
  }

  [[nodiscard]] bool is_air() const { return probe_.channel.role == ChannelRole::air; }
  [[nodiscard]] double value(std::size_t i) const { return probe_.celsius[rows_[i]]; }
  [[nodiscard]] double time(std::size_t i) const { return seconds_[rows_[i]]; }
  /// From the reading before; 0 at either end.
  [[nodiscard]] double step(std::size_t i) const {
    return i == 0 || i >= rows_.size() ? 0 : value(i) - value(i - 1);
  }

  /// The median of the other probes; no_value if none has a reading.
  [[nodiscard]] double peers_at(std::size_t i) const {
    std::vector<double> all;
    for (const Probe* peer : peers_) {
      if (has_value(peer->celsius[rows_[i]])) all.push_back(peer->celsius[rows_[i]]);
    }
    std::ranges::sort(all);
    return all.empty() ? no_value : (all[all.size() / 2] + all[(all.size() - 1) / 2]) / 2;
  }

  /// Whether the others' readings go up and down throughout a long run.
  [[nodiscard]] bool others_flicker(std::size_t begin, std::size_t end) const {
    std::size_t turns = 0;
    for (std::size_t i = begin + 2; i < end && turns < long_run / 2; ++i) {
      const double middle = peers_at(i - 1);
      if ((peers_at(i) - middle) * (middle - peers_at(i - 2)) < 0) ++turns;
    }
    return turns >= long_run / 2;
  }

  /// Whether the readings before this one scatter by more than their rounding.
  [[nodiscard]] bool was_noisy(std::size_t end) const {
    if (end <= long_run) return false;
    double resolution = no_value;
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      for (const double change : {std::abs(step(i)), std::abs(step(i) - step(i - 1))}) {
        if (change > 1e-6) resolution = std::fmin(resolution, change);
      }
    }
    std::size_t turns = 0;
    for (std::size_t i = end - long_run + 1; i < end; ++i) {
      const double bend = step(i + 1) - step(i);
      if (std::abs(bend) > 2.5 * resolution && bend * (step(i) - step(i - 1)) < 0) ++turns;
    }
    return turns >= long_run / 4;
  }

  /// Whether another probe moves with the step to a reading, then or just before.
  [[nodiscard]] bool is_shared(std::size_t i) const {
    return std::ranges::any_of(peers_, [&](const Probe* peer) {
      const auto share = [&](std::size_t from) {
        return (peer->celsius[rows_[i]] - peer->celsius[rows_[from]]) / step(i);
      };
      return share(i - 1) > 0.25 || (i > 1 && share(i - 2) > 1);
    });
  }

  /// The reading after the last that a fault at i spoils; i if there is no fault.
  [[nodiscard]] std::size_t end_of_jump(std::size_t i) const {
    const double jump = step(i);
    const double size = std::abs(jump);
    if (size < least_spike + (abrupt * std::abs(step(i - 1)))) return i;
    const bool is_icy = value(i) <= icy_celsius;
    const double rate = size / (time(i) - time(i - 1));
    if (is_air() && !is_icy && (jump < 0 || size < least_break)) return i;  // a door, or the burner
    const bool is_impossible = is_icy || rate > fast_rate;
    const bool is_alone = has_value(peers_at(i)) && !is_shared(i);
    if (!is_impossible && !is_alone && (!peers_.empty() || rate < slow_rate)) return i;
    // In a sparse log, a load may reach the heat of the oven in one step.
    if (!is_impossible && time(i) - time(i - 1) > longest_spike &&
        std::abs(value(i) - peers_at(i)) < std::abs(value(i - 1) - peers_at(i))) {
      return i;
    }
    const auto returns = [&](std::size_t j) { return step(j) / jump < -0.5; };
    for (std::size_t j = i + 1;
         j < rows_.size() && (j - i <= spike_readings || time(j) - time(i) <= longest_spike); ++j) {
      if (returns(j) && std::abs(value(j) - value(i - 1)) < size / 2) return j;
    }
    if (size < least_break || size < abrupt * std::abs(step(i + 1)) ||
        value(i - 1) > quench_celsius) {
      return i;
    }
    // A fall is the load coming out, unless it is too fast or other metal stays hot.
    const bool metal_stays = std::ranges::any_of(peers_, [&](const Probe* peer) {
      return peer->channel.role != ChannelRole::air && peer->celsius[rows_[i]] > oven_celsius;
    });
    const bool leaves_peers =
        is_alone && std::abs(value(i) - peers_at(i)) > std::abs(value(i - 1) - peers_at(i));
    const bool is_break = peers_.empty()
                              ? i > 1 && is_impossible && value(i - 1) > oven_celsius
                              : leaves_peers && (is_impossible || jump > 0 || metal_stays);
    if (!is_icy && (is_air() || !is_break)) return i;
    std::size_t end = i + 1;
    while (end < rows_.size() && !returns(end)) ++end;
    return end;
  }

  void drop(std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) dropped_.push_back(rows_[i]);
  }

  void report(std::string_view cause) {
    if (dropped_.empty()) return;
    const std::size_t first = std::ranges::min(dropped_);
    notes_.push_back(fmt::format(
        "{}: {} not believed, {}: {:.1f} C at {}{}.", cite(probe_.channel.name),
        dropped_.size() == 1 ? "1 reading is" : fmt::format("{} readings are", dropped_.size()),
        cause, probe_.celsius[first], elapsed_text(seconds_[first]),
        dropped_.size() == 1 ? "" : " is the first"));
    for (const std::size_t row : dropped_) {
      probe_.celsius[row] = no_value;
      probe_.faulty[row] = true;
    }
    probe_.channel.dropped += dropped_.size();
    dropped_.clear();
  }

  std::span<const double> seconds_;
  Probe& probe_;
  std::vector<std::string>& notes_;
  std::vector<const Probe*> peers_;
  std::vector<std::size_t> rows_;  // that have a reading
  std::vector<std::size_t> dropped_;
};

}  // namespace

std::vector<std::string> screen_probes(std::span<const double> seconds, std::span<Probe> probes) {
  std::vector<std::string> notes;
  find_air(seconds, probes, notes);
  // Each test sees all the probes as the tests before it left them.
  for (const auto test : {&Screen::drop_strays, &Screen::drop_erratic, &Screen::drop_jumps,
                          &Screen::drop_stuck, &Screen::drop_loose_in_air, &Screen::drop_fallen_out,
                          &Screen::drop_hotter_than_air, &Screen::find_death}) {
    for (Probe& probe : probes) {
      if (probe.channel.role == ChannelRole::set_point) continue;
      (Screen(seconds, probes, probe, notes).*test)();
    }
  }
  return notes;
}

}  // namespace remelt::io
