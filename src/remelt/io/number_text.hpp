#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "remelt/core/table.hpp"
#include "remelt/core/units.hpp"

namespace remelt::io {

/// A number as somebody typed it.
struct ShortNumber {
  double value = no_value;
  /// For 1.234 or 1,234: the value if the mark groups thousands. Otherwise no_value.
  double if_grouped = no_value;
  char decimal_mark = 0;  ///< '.' or ',' as value takes it; 0 if the text shows neither
};

struct TypedNumber : ShortNumber {
  std::string unit;  ///< whatever follows the number
};

/// Reads what nearly every cell is, and quickly: a few digits, with at most one mark.
[[nodiscard]] std::optional<ShortNumber> scan_short_number(std::string_view text);

/// Reads a finite number from the start of a text, with either decimal mark and any grouping.
[[nodiscard]] std::optional<TypedNumber> scan_number(std::string_view text);

/// A number with what people write around it.
struct Expression {
  /// 0.5; <0.5 or 0.5 max; >0.5; 0.5 ± 0.1; 0.4-0.6.
  enum class Form : unsigned char { plain, below, above, spread, range };
  Form form = Form::plain;
  TypedNumber first;
  TypedNumber second;  ///< of a spread or a range; a unit after either number is on both
  std::string currency;
};

[[nodiscard]] std::optional<Expression> scan_expression(std::string_view text);

/// The hours of 5:30 or 05:30:00.
[[nodiscard]] std::optional<double> scan_hours(std::string_view text);

/// Rounded to 12 digits, which undoes the error of a little arithmetic on typed numbers.
[[nodiscard]] double without_rounding_error(double value);

/// A number that stands alone, as in an option. 1.234 has a decimal point; 1,234 is refused.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Appends a number, never as a negative zero. Appends nothing if it is not finite.
void append_number(std::string& out, double value, Digits digits = {});

}  // namespace remelt::io
