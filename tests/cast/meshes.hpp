#pragma once

#include <array>
#include <cmath>

#include "remelt/cast/shapes.hpp"

namespace remelt::cast {

/// A box about the origin, with these half sizes along the frame. Half its triangles are flipped.
inline Mesh slab(const std::array<Vector, 3>& frame, const Vector& half) {
  const auto corner = [&](unsigned bits) {
    Vector point{};
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        point[axis] += ((bits >> i) % 2 == 1 ? 1 : -1) * half[i] * frame[i][axis];
      }
    }
    return point;
  };
  Mesh mesh;
  for (unsigned i = 0; i < 3; ++i) {
    const unsigned u = 1U << ((i + 1) % 3);
    const unsigned v = 1U << ((i + 2) % 3);
    for (const unsigned base : {0U, 1U << i}) {
      mesh.triangles.push_back({corner(base), corner(base + u), corner(base + u + v)});
      mesh.triangles.push_back({corner(base), corner(base + v), corner(base + u + v)});
    }
  }
  return mesh;
}

/// Three perpendicular directions; the last is tilted from z, then turned about it [rad].
inline std::array<Vector, 3> frame_at(double tilt, double turn) {
  const double c = std::cos(tilt);
  const double s = std::sin(tilt);
  return {{{c * std::cos(turn), c * std::sin(turn), -s},
           {-std::sin(turn), std::cos(turn), 0},
           {s * std::cos(turn), s * std::sin(turn), c}}};
}

}  // namespace remelt::cast
