#pragma once

#include <optional>
#include <span>

#include "remelt/cast/shapes.hpp"
#include "remelt/cast/vector_math.hpp"

namespace remelt::cast::geometry {

/// Where a ray enters and leaves a convex shape, and the unit normals there, of either sign.
struct Chord {
  std::array<double, 2> ends{-endless, endless};
  std::array<Vector, 2> normals{};
};

[[nodiscard]] std::optional<Chord> chord(const Box& box, const Ray& ray);
[[nodiscard]] std::optional<Chord> chord(const Cylinder& cylinder, const Ray& ray);
[[nodiscard]] std::optional<Chord> chord(const Sphere& sphere, const Ray& ray);

[[nodiscard]] Box bounds(const Shape& shape);

/// Of the casting's solids, before any cut. Throws InputError if there are none, or they are flat.
[[nodiscard]] Box casting_bounds(std::span<const Solid> solids);

}  // namespace remelt::cast::geometry
