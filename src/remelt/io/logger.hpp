#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/table.hpp"
#include "remelt/core/units.hpp"
#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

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

/// Whether the cells are a clock and temperature channels, rather than a table of heats, tests,
/// lots or histories by heat.
[[nodiscard]] bool is_log(const Grid& grid, const ReadOptions& options = {});

/// Throws InputError if there is no log, or if its times or units could be read in two ways.
/// An option may rename a header to air, metal, setpoint or ignore, to a unit, or to both
/// (metal_F), and the clock to time_s, time_min, time_h, date_dmy or date_mdy.
[[nodiscard]] Log read_log(const Grid& grid, std::string source, const ReadOptions& options = {});

}  // namespace remelt::io
