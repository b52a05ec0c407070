#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "remelt/io/grid.hpp"

namespace remelt::io {

/// Splits a table whose columns stand apart by spaces; nothing unless that gives its top two known
/// headers. Throws InputError for a second table, and for units that stand under no column.
[[nodiscard]] std::optional<Grid> split_aligned(
    std::string_view text, std::string_view source,
    const std::function<std::size_t(const Grid&)>& known_headers);

}  // namespace remelt::io
