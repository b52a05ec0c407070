#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace remelt::io {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[nodiscard]] constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
[[nodiscard]] constexpr char to_lower(char c) {
  return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}
/// Whether this byte of UTF-8 goes on with a character begun before it.
[[nodiscard]] constexpr bool is_continuation(char c) { return (c & 0xC0) == 0x80; }

/// Without spaces, tabs and no-break spaces at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// In lower case, as far as it is ASCII.
[[nodiscard]] std::string lower_case(std::string_view text);

/// With typographic and full-width forms as their ASCII equals, and without degree signs.
[[nodiscard]] std::string plain_forms(std::string_view text);

/// Counts CRLF, CR and LF.
[[nodiscard]] std::size_t count_line_ends(std::string_view text);

/// With control characters as visible escapes, which a terminal does not obey.
[[nodiscard]] std::string printable(std::string_view text);

/// A user's text as a message shows it: printable, in quotes, and cut short if it is long.
[[nodiscard]] std::string cite(std::string_view text);

/// Whether a cell needs a leading apostrophe lest a spreadsheet run it as a formula. A cell that
/// looks as if it had been given one needs another, so that unguarded restores every cell.
[[nodiscard]] bool needs_guard(std::string_view cell);

/// Without the apostrophe that needs_guard asks for.
[[nodiscard]] inline std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') && needs_guard(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace remelt::io
