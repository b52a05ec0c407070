#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/log_data.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/vocabulary.hpp"

/// The words of data/logger.toml, and what a logger's headers say with them.
namespace remelt::io {

struct Calendar {
  struct SummerTime {
    unsigned month = 0;
    unsigned from_day = 0;
    std::vector<double> hours;
  };
  std::vector<std::vector<std::string>> months;
  std::vector<std::string> fillers;
  std::vector<SummerTime> summer_times;
  std::map<std::string, double, std::less<>> zones;  ///< ahead of UTC [h]
};

[[nodiscard]] const Calendar& calendar();

/// The column T_C of the vocabulary, for its units.
[[nodiscard]] const KnownColumn& temperature_column();

/// The unit that a whole cell names, or nullptr. That of a time scales to seconds.
[[nodiscard]] const Unit* temperature_unit(std::string_view cell);
[[nodiscard]] const Unit* time_unit(std::string_view cell);

/// What a header says of a clock.
struct ClockWords {
  enum class Kind : unsigned char { none, timer, time, date, elapsed };
  Kind kind = Kind::none;
  const Unit* unit = nullptr;  ///< of a number, or of the first field of 1:30
  std::string date_order;      ///< "dmy", "mdy", "ymd" or empty
};

[[nodiscard]] ClockWords clock_words(std::string_view header);

/// What a header says of a channel.
struct ChannelWords {
  std::string name;  ///< the header less its unit
  const Unit* unit = nullptr;
  ChannelRole role = ChannelRole::unnamed;
  bool is_temperature = false;  ///< by its unit or a word
  bool is_other = false;        ///< a counter or another quantity
  bool unit_is_mapped = false;  ///< an option gives the unit
};

/// If the channels are lettered, the C of "Probe C" is no unit.
[[nodiscard]] ChannelWords channel_words(std::string_view header, bool lettered = false);

/// Whether a header ends in a lone letter that is no unit, as "Probe A" does.
[[nodiscard]] bool is_lettered(std::string_view header);

/// Whether this may head a column that names each row's channel.
[[nodiscard]] bool is_selector(std::string_view header);

/// Whether this heads a column that gives each row's unit.
[[nodiscard]] bool heads_units(std::string_view header);

/// Whether a line of a preamble gives the units of the log.
[[nodiscard]] bool names_units(std::string_view line);

/// A number, which a recorder may set apart from its sign, as in "+ 25.3".
[[nodiscard]] std::optional<TypedNumber> scan_reading(std::string_view cell);

[[nodiscard]] bool is_fault_mark(std::string_view cell);
[[nodiscard]] bool is_fault_number(double value);

}  // namespace remelt::io
