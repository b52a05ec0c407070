#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "remelt/io/log_stamp.hpp"

namespace remelt::io {

struct Dates {
  std::vector<double> midnights;          ///< before each stamp [s since 1970]
  std::optional<std::size_t> impossible;  ///< a stamp that is no date in any order
  std::optional<std::size_t> ambiguous;   ///< a stamp whose time depends on the order
};

/// Reads dates in the given order, or else in the one order of day, month and year in which no day
/// is skipped. A stamp without a date takes the one before. At least one must have a date.
[[nodiscard]] Dates read_dates(std::span<const Stamp> stamps, std::string_view given_order);

/// Whether summer time skips an hour between two local times [s since 1970].
[[nodiscard]] bool skips_hour(double from, double to);

}  // namespace remelt::io
