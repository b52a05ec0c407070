#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "remelt/cast/facets.hpp"
#include "remelt/cast/shapes.hpp"

namespace remelt::cast::geometry {

/// A closed surface: a primitive, or a connected part of a mesh.
struct Shell {
  std::uint32_t solid = 0;
  bool wound = true;    ///< inside is where its hits' turns do not cancel, else where they are odd
  bool cavity = false;  ///< it lies wholly within the rest of its mesh
};

/// How deep in a shell a ray is, after the hits so far.
struct Depth {
  int turns = 0;
  std::uint64_t loops = 0;

  void pass(const Shell& shell, const Hit& hit) {
    turns = shell.wound ? turns + hit.turn : 1 - turns;
    loops ^= hit.loops;
  }
  [[nodiscard]] bool is_inside() const { return turns != 0 || loops != 0; }
};

struct Primitive {
  std::variant<Box, Cylinder, Sphere> shape;
  Box bounds;
  std::uint32_t shell = 0;

  void add_hits(const Ray& ray, std::vector<Hit>& hits) const;
};

/// Solids made ready for rays.
struct Scene {
  explicit Scene(std::span<const Solid> solids);

  std::vector<BodyIndex> bodies;  ///< of each solid
  std::vector<Shell> shells;
  std::vector<Primitive> primitives;
  FacetTree tree;
};

/// Where a ray passes from one body into another.
struct Crossing {
  double position = 0;
  Vector normal{};  ///< unit, pointing along the ray
  BodyIndex from = 0;
  BodyIndex to = 0;
};

/// Finds the bodies along rays, for one thread. Surfaces within `gap` of each other coincide.
/// What it returns is in order along the ray, and lasts until the next call.
class Tracer {
 public:
  Tracer(const Scene& scene, double gap);

  [[nodiscard]] std::span<const Crossing> trace(const Ray& ray);

  /// From all the hits of one ray, which it sorts.
  [[nodiscard]] std::span<const Crossing> resolve(std::span<Hit> hits, const Vector& direction);

 private:
  void pass(const Hit& hit);

  const Scene& scene_;
  double gap_;
  std::vector<Depth> depths_;  ///< in each shell
  std::vector<int> cover_;     ///< of each solid: the shells around the place, less the cavities
  std::vector<Hit> hits_;
  std::vector<Crossing> crossings_;
};

}  // namespace remelt::cast::geometry
