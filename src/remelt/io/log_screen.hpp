#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/log_data.hpp"

namespace remelt::io {

// The thresholds of the tests are set by judgement, well clear of a sound thermocouple's noise.
inline constexpr double least_spike = 15;         ///< [K]
inline constexpr double abrupt = 3;               ///< a jump is this many times the steps beside it
inline constexpr double longest_spike = 300;      ///< [s]
inline constexpr std::size_t spike_readings = 3;  ///< however far apart they are
inline constexpr double near_together = 10;       ///< [K]
inline constexpr double far_apart = 30;           ///< [K]
inline constexpr double lasting = 900;            ///< [s]

/// One probe under one test: its readings, counted without the missing ones, and its peers.
class Screen {
 public:
  /// Its peers are the others of the probes in the oven.
  Screen(std::span<const double> seconds, std::span<const Probe* const> in_oven, Probe& probe,
         std::vector<std::string>& notes);

  [[nodiscard]] std::span<const double> seconds() const { return seconds_; }
  [[nodiscard]] const std::vector<const Probe*>& peers() const { return peers_; }
  [[nodiscard]] bool is_faulty(std::size_t row) const { return probe_.faulty[row]; }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::size_t row(std::size_t i) const { return rows_[i]; }
  [[nodiscard]] bool is_air() const { return probe_.channel.role == ChannelRole::air; }
  [[nodiscard]] double value(std::size_t i) const { return probe_.celsius[rows_[i]]; }
  [[nodiscard]] double time(std::size_t i) const { return seconds_[rows_[i]]; }
  /// From the reading before; 0 at either end.
  [[nodiscard]] double step(std::size_t i) const {
    return i == 0 || i >= rows_.size() ? 0 : value(i) - value(i - 1);
  }

  /// The median of the other probes; no_value if none has a reading.
  [[nodiscard]] double peers_at(std::size_t i) const;
  /// The hottest of the air probes; no_value likewise.
  [[nodiscard]] double air_at(std::size_t i) const;

  /// Marks readings for report.
  void drop(std::size_t begin, std::size_t end);
  /// Empties the marked readings, with a note.
  void report(std::string_view cause);
  /// Notes if the probe has no reading from some time on.
  void find_death();

 private:
  std::span<const double> seconds_;
  Probe& probe_;
  std::vector<std::string>& notes_;
  std::vector<const Probe*> peers_;
  std::vector<std::size_t> rows_;  // that have a reading
  std::vector<std::size_t> dropped_;
};

}  // namespace remelt::io
