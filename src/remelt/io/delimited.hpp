#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "remelt/io/grid.hpp"

namespace remelt::io {

/// Splits RFC 4180 text into cells. Unless a sep= line names the separator, it is the one that
/// gives the top of the file the most known headers, and then the most rows of one width.
[[nodiscard]] Grid split_delimited(std::string text, std::string_view source,
                                   const std::function<std::size_t(const Grid&)>& known_headers);

}  // namespace remelt::io
