#pragma once

#include <optional>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// A file with one value in each row (Sample, Element, Value, perhaps Unit) as a grid with a sample
/// in each row; nothing for any other file. Throws InputError for a row of the wrong width.
[[nodiscard]] std::optional<Grid> widened(const Grid& grid, const ReadOptions& options,
                                          Records& records);

}  // namespace remelt::io
