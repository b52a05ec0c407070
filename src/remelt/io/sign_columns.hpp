#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "remelt/io/file_columns.hpp"
#include "remelt/io/grid.hpp"

namespace remelt::io {

/// Some spectrometers put the < or > of a bound in a column of its own: one just before
/// the element, or one such as "Zn flag" on either side. Gives the grid with each such sign before
/// its number, or nothing if these rows have none.
[[nodiscard]] std::optional<Grid> signs_in_cells(const Grid& grid,
                                                 const std::vector<std::size_t>& rows,
                                                 const FileColumns& columns);

}  // namespace remelt::io
