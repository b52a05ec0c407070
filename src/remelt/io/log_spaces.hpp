#pragma once

#include <optional>

#include "remelt/io/grid.hpp"

namespace remelt::io {

/// The grid's lines cut at spaces, if most are then times and readings under as many headers. A
/// line with another number of fields stays whole, since nothing shows which field is missing.
[[nodiscard]] std::optional<Grid> split_at_spaces(const Grid& grid);

}  // namespace remelt::io
