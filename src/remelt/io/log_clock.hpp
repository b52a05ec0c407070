#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "remelt/io/log_layout.hpp"

namespace remelt::io {

struct LogClock {
  std::vector<double> seconds;  ///< from 0, never falling
  double origin = 0;            ///< what the clock shows at 0 [s]
  std::string unit;             ///< as it was read
  std::vector<std::string> notes;
  std::string doubt;  ///< why there are no seconds: the line, the cause and the remedy
};

/// The times of two or more rows that have one. Puts the rows in order of time if the newest
/// is first, or if the channels follow one another.
[[nodiscard]] LogClock read_clock(const Grid& grid, const LogLayout& layout,
                                  std::vector<std::size_t>& rows);

}  // namespace remelt::io
