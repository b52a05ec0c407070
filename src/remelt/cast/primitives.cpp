#include "remelt/cast/primitives.hpp"

#include "remelt/core/error.hpp"
#include "remelt/core/units.hpp"

namespace remelt::cast::geometry {
namespace {

/// Keeps the part where low <= start + t rate < high; false if nothing is left.
bool clip(Chord& inside, double start, double rate, double low, double high, const Vector& normal) {
  if (rate == 0) return low <= start && start < high;
  const auto [enter, leave] = std::minmax({(low - start) / rate, (high - start) / rate});
  if (enter > inside.ends[0]) {
    inside.ends[0] = enter;
    inside.normals[0] = normal;
  }
  if (leave < inside.ends[1]) {
    inside.ends[1] = leave;
    inside.normals[1] = normal;
  }
  return inside.ends[0] < inside.ends[1];
}

/// Where |start + t rate| < radius.
std::optional<Chord> within(const Vector& start, const Vector& rate, double radius) {
  const double speed_squared = dot(rate, rate);
  if (speed_squared < 1e-24) {
    return dot(start, start) < square(radius) ? std::optional(Chord{}) : std::nullopt;
  }
  const double middle = -dot(start, rate) / speed_squared;
  const Vector nearest = start + (middle * rate);
  const double room = square(radius) - dot(nearest, nearest);
  if (room <= 0) return std::nullopt;
  const double half = std::sqrt(room / speed_squared);
  return Chord{
      {middle - half, middle + half},
      {(1 / radius) * (nearest - (half * rate)), (1 / radius) * (nearest + (half * rate))}};
}

Box bounds_of(const Box& box) { return box; }

Box bounds_of(const Sphere& sphere) {
  const Vector reach = sphere.radius * Vector{1, 1, 1};
  return {sphere.centre - reach, sphere.centre + reach};
}

Box bounds_of(const Cylinder& cylinder) {
  Vector reach = unit(cylinder.to - cylinder.from);
  for (double& x : reach) x = cylinder.radius * std::sqrt(std::max(0.0, 1 - square(x)));
  Box box{cylinder.from - reach, cylinder.from + reach};
  include(box, Box{cylinder.to - reach, cylinder.to + reach});
  return box;
}

Box bounds_of(const Mesh& mesh) {
  Box box = empty_box;
  for (const auto& triangle : mesh.triangles) {
    for (const Vector& corner : triangle) include(box, corner);
  }
  return box;
}

}  // namespace

std::optional<Chord> chord(const Box& box, const Ray& ray) {
  Chord inside;
  for (std::size_t a = 0; a < 3; ++a) {
    if (!clip(inside, ray.origin[a], ray.direction[a], box.low[a], box.high[a], along(a))) {
      return std::nullopt;
    }
  }
  return inside;
}

std::optional<Chord> chord(const Cylinder& cylinder, const Ray& ray) {
  const double height = length(cylinder.to - cylinder.from);
  const Vector axis = (1 / height) * (cylinder.to - cylinder.from);
  const Vector offset = ray.origin - cylinder.from;
  const double start = dot(offset, axis);
  const double rate = dot(ray.direction, axis);
  auto inside = within(offset - (start * axis), ray.direction - (rate * axis), cylinder.radius);
  if (inside && !clip(*inside, start, rate, 0, height, axis)) inside.reset();
  return inside;
}

std::optional<Chord> chord(const Sphere& sphere, const Ray& ray) {
  return within(ray.origin - sphere.centre, ray.direction, sphere.radius);
}

Box bounds(const Shape& shape) {
  return std::visit([](const auto& kind) { return bounds_of(kind); }, shape);
}

Box casting_bounds(std::span<const Solid> solids) {
  Box box = empty_box;
  for (const Solid& solid : solids) {
    if (solid.body == casting_body) include(box, bounds(solid.shape));
  }
  if (!std::ranges::all_of(box.high - box.low, [](double x) { return x > 0 && x < endless; })) {
    throw InputError("the casting has no volume; give it a part of finite size in x, y and z");
  }
  return box;
}

}  // namespace remelt::cast::geometry
