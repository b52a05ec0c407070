#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/io/log_words.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

struct ClockColumn {
  std::size_t column = 0;
  ClockWords words;
  bool has_stamps = false;  ///< rather than numbers
};

struct ChannelColumn {
  std::size_t column = 0;
  ChannelWords words;
  std::optional<std::size_t> unit_column;  ///< if each row gives its unit
  /// If a column names each row's channel: that column, and the units that its names state.
  std::size_t label_column = 0;
  std::map<std::string, const Unit*, std::less<>> label_units;
};

/// Where a log stands in a grid, and what its headers, its preamble and the options say.
struct LogLayout {
  std::size_t header = 0;
  std::size_t first = 0;  ///< the first row of readings
  std::vector<std::string> headers;
  ClockColumn clock;
  std::optional<ClockColumn> date;           ///< if the dates have a column of their own
  std::vector<std::size_t> repeated_clocks;  ///< among the channels, if each has its own
  std::vector<ChannelColumn> channels;
  std::optional<std::size_t> selector;  ///< the column that names each row's channel
  const Unit* unit = nullptr;           ///< of every temperature, as the preamble gives it
};

/// Nothing if the grid has no clock with numbers beside it.
[[nodiscard]] std::optional<LogLayout> find_log_layout(const Grid& grid,
                                                       const ReadOptions& options);

/// Applies what the options say of a channel, which they name by its header or its name.
void apply_options(ChannelWords& channel, std::string_view header, const ReadOptions& options);

}  // namespace remelt::io
