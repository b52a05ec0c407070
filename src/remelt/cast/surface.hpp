#pragma once

#include <cstdint>
#include <vector>

#include "remelt/cast/shapes.hpp"

namespace remelt::cast::geometry {

using Face = std::array<std::uint32_t, 3>;

/// A mesh with its corners welded, split into closed shells.
struct Surface {
  std::vector<Vector> corners;
  std::vector<Face> faces;
  std::vector<std::uint32_t> shells;  ///< of each face
  std::vector<bool> wound;            ///< of each shell: whether all its faces turn the same way
  std::vector<bool> branched;         ///< of each shell: whether it has seams of over two faces
  std::size_t open_edges = 0;         ///< those with an odd number of faces
  Vector open_place{};                ///< the middle of one
};

[[nodiscard]] Surface weld(const Mesh& mesh);

}  // namespace remelt::cast::geometry
