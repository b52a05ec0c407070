#pragma once

#include <cstddef>
#include <vector>

#include "remelt/io/file_columns.hpp"
#include "remelt/io/grid.hpp"

namespace remelt::io {

/// Those of these rows that summarise others or state limits: mean, SD, min, max and their like.
[[nodiscard]] std::vector<std::size_t> summary_rows(const Grid& grid,
                                                    const std::vector<std::size_t>& rows,
                                                    const FileColumns& columns);

}  // namespace remelt::io
