#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// The options as a TOML file for people to edit. Headers that the options do not name stand in it
/// as comments, so that a unit that was assumed never comes back as one that was stated.
[[nodiscard]] std::string to_mapping(const std::vector<HeaderReading>& headers,
                                     const ReadOptions& options);

/// Throws InputError, with the line, if this is not a mapping file of a version that we read.
[[nodiscard]] ReadOptions parse_mapping(std::string_view bytes, const std::string& source);

/// The typed options, and of the saved ones what they leave open: any header that they do not
/// rename, and any column that they do not give, in whatever unit or spelling.
[[nodiscard]] ReadOptions with_saved(ReadOptions typed, const ReadOptions& saved);

/// Without the renamings whose header is nowhere near the top of the grid.
[[nodiscard]] ReadOptions fitted_to(const Grid& grid, ReadOptions options);

}  // namespace remelt::io
