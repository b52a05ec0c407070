#pragma once

#include <optional>

#include "remelt/io/records.hpp"

namespace remelt::io {

/// An oven's record may list the heats of a load in one cell: "0417, 0418". Returns the table with
/// a row for each, or nothing if it has no such cell. A cell that is among `names` stays whole.
[[nodiscard]] std::optional<Records> with_lists_split(const Records& records,
                                                      const TextCells& names);

}  // namespace remelt::io
