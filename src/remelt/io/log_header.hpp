#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "remelt/io/grid.hpp"
#include "remelt/io/log_words.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// The rows of a grid at which a log begins.
struct LogStart {
  std::size_t header = 0;
  std::size_t first = 0;  ///< of readings
};

/// The header and the first row of readings: under a clock's name, or failing that, over stamps.
[[nodiscard]] std::optional<LogStart> find_log_start(const Grid& grid, const ReadOptions& options);

[[nodiscard]] bool is_stamp(std::string_view cell);
/// Bare, or with a unit of temperature or time.
[[nodiscard]] bool is_number(std::string_view cell);
[[nodiscard]] inline bool is_filled(std::string_view cell) { return !cell.empty(); }

[[nodiscard]] std::size_t count_cells(const Grid& grid, std::size_t row,
                                      bool (*test)(std::string_view));

/// A row's cells, with a space before each.
[[nodiscard]] std::string row_text(const Grid& grid, std::size_t row);

/// The option's word for a header; empty if there is none.
[[nodiscard]] std::string_view option_for(std::string_view header, const ReadOptions& options);

/// What a header, or the option for it, says of a clock.
[[nodiscard]] ClockWords clock_of(std::string_view header, const ReadOptions& options);

}  // namespace remelt::io
