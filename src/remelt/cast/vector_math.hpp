#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "remelt/cast/shapes.hpp"

/// The arithmetic of points and boxes, and the parts that the geometry is built from.
namespace remelt::cast::geometry {

inline constexpr double endless = std::numeric_limits<double>::infinity();
inline constexpr Box empty_box{{endless, endless, endless}, {-endless, -endless, -endless}};

[[nodiscard]] inline Vector operator+(const Vector& a, const Vector& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
[[nodiscard]] inline Vector operator-(const Vector& a, const Vector& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
[[nodiscard]] inline Vector operator*(double factor, const Vector& a) {
  return {factor * a[0], factor * a[1], factor * a[2]};
}
template <typename T>
[[nodiscard]] T dot(const std::array<T, 3>& a, const std::array<T, 3>& b) {
  return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]);
}
[[nodiscard]] inline Vector cross(const Vector& a, const Vector& b) {
  return {(a[1] * b[2]) - (a[2] * b[1]), (a[2] * b[0]) - (a[0] * b[2]),
          (a[0] * b[1]) - (a[1] * b[0])};
}
[[nodiscard]] inline double length(const Vector& a) { return std::sqrt(dot(a, a)); }
[[nodiscard]] inline Vector unit(const Vector& a) { return (1 / length(a)) * a; }
[[nodiscard]] inline Vector along(std::size_t axis) {
  Vector direction{};
  direction[axis] = 1;
  return direction;
}
[[nodiscard]] inline std::size_t longest_axis(const Vector& a) {
  return std::ranges::max_element(a, {}, [](double x) { return std::abs(x); }) - a.begin();
}

inline void include(Box& box, const Box& other) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.low[axis] = std::min(box.low[axis], other.low[axis]);
    box.high[axis] = std::max(box.high[axis], other.high[axis]);
  }
}
inline void include(Box& box, const Vector& point) { include(box, Box{point, point}); }
[[nodiscard]] inline double diagonal(const Box& box) { return length(box.high - box.low); }

/// The whole line origin + t direction, with a unit direction.
struct Ray {
  Vector origin{};
  Vector direction{};

  [[nodiscard]] Vector at(double t) const { return origin + (t * direction); }
};

}  // namespace remelt::cast::geometry
