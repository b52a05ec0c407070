#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "remelt/cast/vector_math.hpp"

namespace remelt::cast::geometry {

using Corners = std::array<Vector, 3>;

/// A triangle of a closed shell.
struct Facet {
  Corners corners{};
  std::uint32_t shell = 0;
  std::uint64_t loops = 0;  ///< as from loops_of

  [[nodiscard]] Vector normal() const {
    const Vector product = cross(corners[1] - corners[0], corners[2] - corners[0]);
    return (1 / std::max(length(product), std::numeric_limits<double>::min())) * product;
  }
};

/// Where a ray passes the surface of a shell.
struct Hit {
  double position = 0;
  Vector normal{};  ///< unit, of either sign
  std::uint32_t shell = 0;
  int turn = 0;  ///< 1 or -1; they alternate along a ray if the shell's faces all turn one way
  std::uint64_t loops = 0;
};

/// The side of the edge from a to b on which the origin lies, seen along z. It is exact, and a tie
/// is broken as if the origin had moved a little, so no ray slips between two triangles.
[[nodiscard]] inline int side_of_edge(const Vector& a, const Vector& b) {
  const double left = a[0] * b[1];
  const double right = a[1] * b[0];
  if (left != right) return left > right ? 1 : -1;
  for (const double tie :
       {std::fma(a[0], b[1], -left) - std::fma(a[1], b[0], -right), a[1] - b[1], b[0] - a[0]}) {
    if (tie != 0) return tie > 0 ? 1 : -1;
  }
  return 0;
}

/// Sets the hit's position and turn if the z axis passes through the triangle.
[[nodiscard]] inline bool pierce(const Vector& a, const Vector& b, const Vector& c, Hit& hit) {
  const int turn = side_of_edge(a, b);
  if (turn == 0 || side_of_edge(b, c) != turn || side_of_edge(c, a) != turn) return false;
  const Vector weights{std::abs(cross(b, c)[2]), std::abs(cross(c, a)[2]),
                       std::abs(cross(a, b)[2])};
  const double sum = weights[0] + weights[1] + weights[2];
  hit.position = a[2];
  if (sum > 0) hit.position += ((weights[1] * (b[2] - a[2])) + (weights[2] * (c[2] - a[2]))) / sum;
  hit.turn = turn;
  return true;
}

/// A bounding volume hierarchy, for rays in any direction.
class FacetTree {
 public:
  FacetTree() = default;
  explicit FacetTree(std::vector<Facet> facets);

  [[nodiscard]] const std::vector<Facet>& facets() const { return facets_; }

  /// Appends the hits along the whole line, in no order.
  void add_hits(const Ray& ray, std::vector<Hit>& hits) const;

 private:
  /// In depth-first order. Only a leaf has facets.
  struct Node {
    Box box;
    std::uint32_t after = 0;  ///< the next node that is not below this one
    std::uint32_t first = 0;
    std::uint32_t last = 0;
  };

  void build(std::uint32_t first, std::uint32_t last);

  std::vector<Facet> facets_;
  std::vector<Node> nodes_;
};

}  // namespace remelt::cast::geometry
