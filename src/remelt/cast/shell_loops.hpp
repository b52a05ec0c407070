#pragma once

#include <cstdint>
#include <vector>

#include "remelt/cast/surface.hpp"

namespace remelt::cast::geometry {

/// Solids that share a face make one shell, within which several closed surfaces can be found. The
/// shell holds all that any of them encloses, whichever way its triangles turn. This gives each
/// face a bit for each of 64 such surfaces that it is part of; random ones, which miss no space.
/// A shell too tangled for that gets none.
[[nodiscard]] std::vector<std::uint64_t> loops_of(const Surface& surface);

}  // namespace remelt::cast::geometry
