#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "remelt/core/units.hpp"

namespace remelt::io {

inline constexpr double day = 24 * hour;  ///< [s]

/// A date, a time or both, as one cell writes them.
struct Stamp {
  std::array<int, 3> date{};  ///< its fields in the cell's order
  bool has_date = false;
  std::string_view date_order;  ///< "dmy", "mdy" or "ymd", if the cell itself shows which
  double seconds = no_value;    ///< since midnight or the start, taking 1:30 as h:mm
  bool may_be_minutes = false;  ///< nothing in the cell rules out m:ss
  double zone = no_value;       ///< ahead of UTC [s]
};

/// Reads 2026-03-19T22:00:00+01:00, 19.03.26 22:00, Mar 19, 2026 10:00 PM, 26:30:00, 1d 02:30:00
/// and their like. A plain number is not a stamp, except as 20260319220000.
[[nodiscard]] std::optional<Stamp> scan_stamp(std::string_view cell);

}  // namespace remelt::io
