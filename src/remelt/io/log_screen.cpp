#include "remelt/io/log_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/io/text.hpp"

namespace remelt::io {

Screen::Screen(std::span<const double> seconds, std::span<const Probe* const> in_oven, Probe& probe,
               std::vector<std::string>& notes)
    : seconds_(seconds), probe_(probe), notes_(notes), peers_(in_oven.begin(), in_oven.end()) {
  std::erase(peers_, &probe);
  rows_.reserve(seconds.size());
  for (std::size_t row = 0; row < seconds.size(); ++row) {
    if (has_value(probe.celsius[row])) rows_.push_back(row);
  }
}

double Screen::peers_at(std::size_t i) const {
  std::vector<double> all;
  for (const Probe* peer : peers_) {
    if (has_value(peer->celsius[rows_[i]])) all.push_back(peer->celsius[rows_[i]]);
  }
  std::ranges::sort(all);
  return all.empty() ? no_value : (all[all.size() / 2] + all[(all.size() - 1) / 2]) / 2;
}

double Screen::air_at(std::size_t i) const {
  double air = no_value;
  for (const Probe* peer : peers_) {
    if (peer->channel.role == ChannelRole::air) air = std::fmax(air, peer->celsius[rows_[i]]);
  }
  return air;
}

void Screen::drop(std::size_t begin, std::size_t end) {
  for (std::size_t i = begin; i < end; ++i) dropped_.push_back(rows_[i]);
}

void Screen::report(std::string_view cause) {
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

void Screen::find_death() {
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

}  // namespace remelt::io
