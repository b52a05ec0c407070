#pragma once

#include <string_view>

#include "remelt/cast/shapes.hpp"

namespace remelt::cast {

/// Throws InputError, with the number of open edges and the place of one, unless the mesh (in m)
/// is closed. Corners that are equal within rounding count as one; triangles with two such corners
/// are ignored.
void require_closed(const Mesh& mesh, std::string_view name);

}  // namespace remelt::cast
