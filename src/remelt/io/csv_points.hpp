#pragma once

#include <optional>
#include <string>

#include "remelt/io/field.hpp"
#include "remelt/io/grid.hpp"

namespace remelt::io {

/// The row near the top that heads columns of x and y, in any usual spelling.
[[nodiscard]] std::optional<std::size_t> points_header(const Grid& grid);

/// The rows under that header as points. Columns of numbers become arrays, with no_value for a cell
/// that holds none. Throws InputError for a row of another width or without a position.
[[nodiscard]] MeshField read_points(const Grid& grid, std::size_t header, std::string source);

}  // namespace remelt::io
