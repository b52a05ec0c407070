#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "remelt/io/grid.hpp"

namespace remelt::io {

struct Separator {
  char mark = ',';
  std::size_t known = 0;  ///< how many known headers it gives
};

/// The separator that gives the top of the file the most known headers, and then the most rows of
/// one width.
[[nodiscard]] Separator find_separator(
    std::string_view text, std::string_view source,
    const std::function<std::size_t(const Grid&)>& known_headers);

/// Splits RFC 4180 text into cells. A sep= line overrides the separator.
[[nodiscard]] Grid split_delimited(std::string text, std::string_view source, char separator);

}  // namespace remelt::io
