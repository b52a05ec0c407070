#include "remelt/io/toml_file.hpp"

#include <fmt/format.h>

#include "remelt/core/error.hpp"
#include "remelt/io/decode.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t max_settings_bytes = 1'000'000;
constexpr std::size_t max_key_dots = 5'000;

/// The dots that could part a key, as in a.b.c. Of a key such as 1.2.3 all but the first count.
std::size_t key_dots(std::string_view text) {
  std::size_t dots = 0;
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] != '.' || text[at + 1] == '.') continue;
    const std::size_t before = text.find_last_of(".=,[ \t\n", at - 1);
    const bool is_decimal = is_digit(text[at - 1]) && is_digit(text[at + 1]) &&
                            (before == std::string_view::npos || text[before] != '.');
    if (!is_decimal) ++dots;
  }
  return dots;
}

}  // namespace

std::string located(const std::string& source, const toml::source_region& region) {
  return fmt::format("{}, line {}, column {}", source, region.begin.line, region.begin.column);
}

toml::table parse_toml(std::string_view bytes, const std::string& source, std::string_view advice) {
  if (bytes.size() > max_settings_bytes) {
    throw InputError(fmt::format("{}: more than 1 MB, so {}", source, advice));
  }
  const std::string text = decode(std::string(bytes), source);
  // The parser recurses for each part of a key, and sets no limit.
  if (key_dots(text) > max_key_dots) {
    throw InputError(
        fmt::format("{}: more than {} dotted names, so {}", source, max_key_dots, advice));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}: this is not TOML: {}", located(source, error.source()),
                                 printable(error.description())));
  }
}

}  // namespace remelt::io
