#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/log_layout.hpp"

namespace remelt::io {

/// Whether a row's clock has a value.
[[nodiscard]] bool has_time(const Grid& grid, const LogLayout& layout, std::size_t row);

/// The clock's cells in some rows.
struct ClockCells {
  const Grid& grid;
  const LogLayout& layout;
  std::span<const std::size_t> rows;

  [[nodiscard]] std::string_view at(std::size_t i) const {
    return grid.at(rows[i], layout.clock.column);
  }
  [[nodiscard]] std::string header() const;  ///< for messages
  /// Throws InputError.
  [[noreturn]] void refuse(std::size_t i, std::string_view problem) const;
};

/// Times as the clock shows them, before midnight and summer time are allowed for.
struct ShownTimes {
  std::vector<double> seconds;
  std::string unit;  ///< as it was read
  bool has_dates = false;
  bool has_zones = false;
  bool is_wall_clock = false;  ///< rather than elapsed time
};

/// Throws InputError if the cells could be read in two ways.
[[nodiscard]] ShownTimes read_times(const ClockCells& cells);

}  // namespace remelt::io
