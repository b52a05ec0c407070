#include "remelt/io/xlsx_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>

#include "remelt/io/text.hpp"

namespace remelt::io::xlsx {
namespace {

constexpr std::size_t escape_size = 7;
constexpr std::uint32_t replacement = 0xFFFD;

bool is_surrogate(std::uint32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

/// The UTF-16 unit of the _xHHHH at the start of a text.
std::optional<std::uint32_t> unit_at(std::string_view text) {
  if (text.size() < escape_size - 1 || !text.starts_with("_x")) return std::nullopt;
  std::uint32_t unit = 0;
  const char* const end = text.data() + escape_size - 1;
  if (std::from_chars(&text[2], end, unit, 16).ptr != end) return std::nullopt;
  return unit;
}

std::optional<std::uint32_t> escape_at(std::string_view text) {
  return text.size() >= escape_size && text[escape_size - 1] == '_' ? unit_at(text) : std::nullopt;
}

int utf8_size(std::uint32_t code) {
  return 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

void append_utf8(std::string& out, std::uint32_t code) {
  const int size = utf8_size(code);
  out += static_cast<char>((size == 1 ? 0 : 0xFF00 >> size) | code >> (6 * (size - 1)));
  for (int i = size - 2; i >= 0; --i) out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

/// Takes the character at the start of a text, or one byte if that is not UTF-8.
std::uint32_t take_character(std::string_view& text) {
  std::uint32_t code = static_cast<unsigned char>(text[0]);
  const int size = std::countl_one(static_cast<unsigned char>(code));
  text.remove_prefix(1);
  if (size == 0) return code;
  if (size == 1 || size > std::ssize(text) + 1) return replacement;
  code &= 0x7F >> size;
  for (const char c : text.substr(0, size - 1)) {
    if (!is_continuation(c)) return replacement;
    code = code << 6 | (c & 0x3F);
  }
  if (utf8_size(code) != size || is_surrogate(code) || code > 0x10FFFF) return replacement;
  text.remove_prefix(size - 1);
  return code;
}

}  // namespace

void append_escaped(std::string& xml, std::string_view text) {
  while (!text.empty()) {
    // The escape of the next character could supply the closing underscore.
    const bool mimics_escape = unit_at(text).has_value();
    const std::uint32_t code = take_character(text);
    if (code == '&' || code == '<' || code == '>' || code == '"' || code == '\r') {
      xml += fmt::format("&#{};", code);
    } else if (mimics_escape || (code < ' ' && code != '\t' && code != '\n') || code == 0xFFFE ||
               code == 0xFFFF) {
      xml += fmt::format("_x{:04X}_", code);
    } else {
      append_utf8(xml, code);
    }
  }
}

void append_unescaped(std::string& out, std::string_view text) {
  for (std::size_t at = 0; (at = text.find("_x")) != std::string_view::npos;) {
    out += text.substr(0, at);
    text.remove_prefix(at);
    const auto unit = escape_at(text);
    text.remove_prefix(unit ? escape_size : 1);
    std::uint32_t code = unit.value_or('_');
    if (const auto low = escape_at(text); code >> 10 == 0x36 && low && *low >> 10 == 0x37) {
      code = 0x10000 + ((code & 0x3FF) << 10 | (*low & 0x3FF));
      text.remove_prefix(escape_size);
    }
    append_utf8(out, is_surrogate(code) || code == 0 ? replacement : code);
  }
  out += text;
}

}  // namespace remelt::io::xlsx
