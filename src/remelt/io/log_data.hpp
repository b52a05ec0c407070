#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/table.hpp"
#include "remelt/core/units.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// Loggers show an open or reversed thermocouple as an end of its range, beyond these [C].
inline constexpr double coldest_reading = -50;
inline constexpr double hottest_reading = 1200;
inline constexpr double oven_celsius = 100;    ///< a channel that stays colder is not in the oven
inline constexpr double quench_celsius = 400;  ///< from above this, a sudden fall is a quench

/// What a channel measures, by its name or by the options.
enum class ChannelRole : unsigned char { unnamed, air, metal, set_point };

/// "unnamed", "air", "metal" or "set point".
[[nodiscard]] std::string_view name_of(ChannelRole role);

/// A time since the start as h:mm:ss, for messages.
[[nodiscard]] std::string elapsed_text(double seconds);

struct LogChannel {
  std::string name;  ///< its column in the log's table: the header less its unit
  ChannelRole role = ChannelRole::unnamed;
  double dead_from = no_value;  ///< from this time on it has no believable reading [s]
  std::size_t marked = 0;       ///< fault marks in place of readings
  std::size_t dropped = 0;      ///< readings that are not believed
  /// If the channel would be an ordinary ageing cycle in another unit, the sign and the remedy.
  std::string unit_doubt;
};

/// A unit that a file gave or left open, and that may therefore be wrong.
struct StatedUnit {
  std::string unit;    ///< empty if an option gave it
  std::string header;  ///< by which an option can
};

/// A channel while it is read.
struct Probe {
  LogChannel channel;
  std::vector<double> celsius;
  std::vector<bool> faulty;  ///< by row: a fault mark, or a reading that is not believed
  StatedUnit stated;
};

/// A temperature logger's file as understood.
struct Log {
  std::string source;  ///< the file's name, for messages
  /// time_s from 0 and never falling, then each channel [C]. A fault mark and a reading that is
  /// not believed are no_value.
  Table table;
  std::vector<LogChannel> channels;
  std::vector<HeaderReading> headers;
  std::vector<std::string> notes;

  [[nodiscard]] const std::vector<double>& seconds() const {
    return table.numbers("time_s")->values;
  }
  [[nodiscard]] const std::vector<double>& celsius(const LogChannel& channel) const {
    return table.numbers(channel.name)->values;
  }

  /// With the temperature linear from each reading to the next, across any that are missing.
  [[nodiscard]] double minutes_at_or_above(const LogChannel& channel, double celsius) const;
};

}  // namespace remelt::io
