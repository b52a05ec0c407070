#pragma once

#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// Each header on its own, for when they clash or a unit is unknown. Empty if none heads a column.
[[nodiscard]] std::vector<HeaderReading> headers_apart(const Grid& grid,
                                                       const ReadOptions& options);

}  // namespace remelt::io
