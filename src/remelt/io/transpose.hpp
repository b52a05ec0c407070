#pragma once

#include <cstddef>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// Turns a file with a sample in each column, and the names in the given one, into a grid with a
/// sample in each row. Throws InputError for a line whose cells may be in the wrong columns.
[[nodiscard]] Grid transposed(const Grid& grid, std::size_t names, Records& records);

}  // namespace remelt::io
