#pragma once

#include <array>
#include <variant>
#include <vector>

#include "remelt/cast/voxels.hpp"

namespace remelt::cast {

struct Box {
  Vector low{};
  Vector high{};
};

struct Cylinder {
  Vector from{};  ///< the ends of its axis
  Vector to{};
  double radius = 0;
};

struct Sphere {
  Vector centre{};
  double radius = 0;
};

/// A closed surface. The order of a triangle's corners does not matter.
struct Mesh {
  std::vector<std::array<Vector, 3>> triangles;
};

using Shape = std::variant<Box, Cylinder, Sphere, Mesh>;

/// Where solids overlap, the later one in a list takes the space. So shapes of one body unite, and
/// a core, or a shape of the mould, cuts into a casting listed before it.
struct Solid {
  Shape shape;
  BodyIndex body = casting_body;
};

}  // namespace remelt::cast
