#include "remelt/cast/scene.hpp"

#include <algorithm>
#include <map>
#include <type_traits>

#include "remelt/cast/primitives.hpp"
#include "remelt/cast/shell_loops.hpp"

namespace remelt::cast::geometry {
namespace {

void add_mesh(const Mesh& mesh, std::uint32_t solid, std::vector<Shell>& shells,
              std::vector<Facet>& facets) {
  const Surface surface = weld(mesh);
  const std::vector<std::uint64_t> loops = loops_of(surface);
  const auto first = static_cast<std::uint32_t>(shells.size());
  for (const bool wound : surface.wound) shells.push_back({.solid = solid, .wound = wound});
  for (std::size_t i = 0; i < surface.faces.size(); ++i) {
    const auto [a, b, c] = surface.faces[i];
    facets.push_back({{surface.corners[a], surface.corners[b], surface.corners[c]},
                      first + surface.shells[i],
                      loops[i]});
  }
}

/// The other shells of the same mesh that hold the whole of an edge, ascending.
std::vector<std::uint32_t> shells_around(const Scene& scene, std::uint32_t shell,
                                         const Vector& from, const Vector& to) {
  const double end = length(to - from);
  const double margin = 1e-6 * (length(from) + length(to));
  std::vector<Hit> hits;
  scene.tree.add_hits({from, unit(to - from)}, hits);
  std::map<std::uint32_t, Depth> inside;
  for (const Hit& hit : hits) {
    if (hit.position < -margin) inside[hit.shell].pass(scene.shells[hit.shell], hit);
  }
  for (const Hit& hit : hits) {
    if (hit.position >= -margin && hit.position <= end + margin) inside.erase(hit.shell);
  }
  std::vector<std::uint32_t> around;
  for (const auto& [other, depth] : inside) {
    if (depth.is_inside() && other != shell &&
        scene.shells[other].solid == scene.shells[shell].solid) {
      around.push_back(other);
    }
  }
  return around;
}

/// A shell is a cavity if an odd number of others hold every one of its edges.
void find_cavities(Scene& scene) {
  std::vector<std::optional<std::vector<std::uint32_t>>> holders(scene.shells.size());
  for (const auto& [corners, shell, loops] : scene.tree.facets()) {
    auto& held_by = holders[shell];
    for (std::size_t i = 0; i < 3 && !(held_by && held_by->empty()); ++i) {
      auto around = shells_around(scene, shell, corners[i], corners[(i + 1) % 3]);
      if (held_by) {
        std::erase_if(around, [&](auto s) { return !std::ranges::binary_search(*held_by, s); });
      }
      held_by = std::move(around);
    }
  }
  for (std::size_t shell = 0; shell < holders.size(); ++shell) {
    scene.shells[shell].cavity = holders[shell] && holders[shell]->size() % 2 == 1;
  }
}

}  // namespace

void Primitive::add_hits(const Ray& ray, std::vector<Hit>& hits) const {
  const auto inside = std::visit([&](const auto& kind) { return chord(kind, ray); }, shape);
  if (!inside) return;
  hits.push_back({inside->ends[0], inside->normals[0], shell, 1});
  hits.push_back({inside->ends[1], inside->normals[1], shell, -1});
}

Scene::Scene(std::span<const Solid> solids) {
  std::vector<Facet> facets;
  for (std::uint32_t solid = 0; solid < solids.size(); ++solid) {
    bodies.push_back(solids[solid].body);
    std::visit(
        [&]<typename Kind>(const Kind& shape) {
          if constexpr (std::is_same_v<Kind, Mesh>) {
            add_mesh(shape, solid, shells, facets);
          } else {
            primitives.push_back({shape, bounds(shape), static_cast<std::uint32_t>(shells.size())});
            shells.push_back({.solid = solid});
          }
        },
        solids[solid].shape);
  }
  tree = FacetTree(std::move(facets));
  find_cavities(*this);
}

Tracer::Tracer(const Scene& scene, double gap)
    : scene_(scene), gap_(gap), depths_(scene.shells.size()), cover_(scene.bodies.size()) {}

std::span<const Crossing> Tracer::trace(const Ray& ray) {
  hits_.clear();
  for (const Primitive& primitive : scene_.primitives) primitive.add_hits(ray, hits_);
  scene_.tree.add_hits(ray, hits_);
  return resolve(hits_, ray.direction);
}

void Tracer::pass(const Hit& hit) {
  const Shell& shell = scene_.shells[hit.shell];
  Depth& depth = depths_[hit.shell];
  const int was_inside = depth.is_inside() ? 1 : 0;
  depth.pass(shell, hit);
  const int entered = (depth.is_inside() ? 1 : 0) - was_inside;
  cover_[shell.solid] += shell.cavity ? -entered : entered;
}

std::span<const Crossing> Tracer::resolve(std::span<Hit> hits, const Vector& direction) {
  std::ranges::sort(hits, {}, &Hit::position);
  crossings_.clear();
  BodyIndex body = mould_body;
  std::size_t top = 0;  // one more than the last solid that covers the place
  for (std::size_t first = 0, last = 0; first < hits.size(); first = last) {
    const std::size_t top_before = top;
    do {
      pass(hits[last]);
      top = std::max<std::size_t>(top, scene_.shells[hits[last].shell].solid + 1);
      ++last;
    } while (last < hits.size() && hits[last].position <= hits[first].position + gap_);
    while (top > 0 && cover_[top - 1] <= 0) --top;
    const BodyIndex next = top == 0 ? mould_body : scene_.bodies[top - 1];
    if (next == body) continue;
    // The surface is that of the solid which took the space or gave it up.
    std::size_t cause = first;
    while (scene_.shells[hits[cause].shell].solid + 1 != std::max(top, top_before)) ++cause;
    const Vector& normal = hits[cause].normal;
    crossings_.push_back(
        {hits[first].position, dot(normal, direction) < 0 ? -1 * normal : normal, body, next});
    body = next;
  }
  for (const Hit& hit : hits) {
    depths_[hit.shell] = {};
    cover_[scene_.shells[hit.shell].solid] = 0;
  }
  return crossings_;
}

}  // namespace remelt::cast::geometry
