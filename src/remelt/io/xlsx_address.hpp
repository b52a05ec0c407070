#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include "remelt/io/text.hpp"

namespace remelt::io::xlsx {

/// Excel's own limits.
inline constexpr std::uint32_t max_sheet_rows = 1'048'576;
inline constexpr std::uint32_t max_sheet_columns = 16'384;

/// A cell's place. Both count from 1, and are 0 if not given.
struct Address {
  std::uint32_t row = 0;
  std::uint32_t column = 0;
};

/// From the start of a text such as AB12.
[[nodiscard]] inline Address parse_address(std::string_view text) {
  Address address;
  std::size_t i = 0;
  for (; i < text.size() && i < 4 && is_lower(to_lower(text[i])); ++i) {
    address.column = 26 * address.column + (to_lower(text[i]) - 'a' + 1);
  }
  std::from_chars(text.data() + i, text.data() + text.size(), address.row);
  return address;
}

[[nodiscard]] inline std::string column_letters(std::size_t column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26) {
    letters.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
  }
  return letters;
}

}  // namespace remelt::io::xlsx
