#pragma once

#include <cstddef>
#include <vector>

#include "remelt/io/file_columns.hpp"
#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// Reads these rows of a grid into the records' table, headers, qualifiers, faults and notes.
void read_cells(const Grid& grid, const std::vector<std::size_t>& rows, const FileColumns& columns,
                Records& records);

}  // namespace remelt::io
