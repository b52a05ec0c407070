#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "remelt/core/table.hpp"
#include "remelt/core/units.hpp"

namespace remelt::io {

/// A number as somebody typed it.
struct TypedNumber {
  double value = no_value;
  /// For 1.234 or 1,234: the value if the mark groups thousands. Otherwise no_value.
  double if_grouped = no_value;
  char decimal_mark = 0;  ///< '.' or ',' as value takes it; 0 if the text shows neither
  std::string unit;       ///< whatever follows the number
};

/// Reads a finite number from the start of a text, with either decimal mark and any grouping.
[[nodiscard]] std::optional<TypedNumber> scan_number(std::string_view text);

/// A number that stands alone, as in an option. 1.234 has a decimal point; 1,234 is refused.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Appends a number, never as a negative zero. Appends nothing if it is not finite.
void append_number(std::string& out, double value, Digits digits = {});

}  // namespace remelt::io
