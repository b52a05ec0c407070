#include "remelt/cast/facets.hpp"

#include <algorithm>

namespace remelt::cast::geometry {
namespace {

constexpr std::uint32_t leaf_size = 8;

bool meets(const Box& box, const Vector& origin, const Vector& slowness) {
  double enter = -endless;
  double leave = endless;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double low = (box.low[axis] - origin[axis]) * slowness[axis];
    const double high = (box.high[axis] - origin[axis]) * slowness[axis];
    enter = std::max(enter, std::min(low, high));
    leave = std::min(leave, std::max(low, high));
  }
  return enter <= leave;
}

}  // namespace

FacetTree::FacetTree(std::vector<Facet> facets) : facets_(std::move(facets)) {
  if (!facets_.empty()) build(0, facets_.size());
}

void FacetTree::build(std::uint32_t first, std::uint32_t last) {
  Box box = empty_box;
  Box middles = empty_box;
  for (std::uint32_t i = first; i < last; ++i) {
    const Corners& corners = facets_[i].corners;
    for (const Vector& corner : corners) include(box, corner);
    include(middles, corners[0] + corners[1] + corners[2]);
  }
  // Wider than rounding, so that a ray along a face of the box still reaches the facets.
  const Vector margin = (1e-12 * (length(box.low) + length(box.high))) * Vector{1, 1, 1};
  const std::size_t node = nodes_.size();
  nodes_.push_back({.box = {box.low - margin, box.high + margin}});
  if (last - first <= leaf_size) {
    nodes_[node].first = first;
    nodes_[node].last = last;
  } else {
    const std::size_t axis = longest_axis(middles.high - middles.low);
    const std::uint32_t half = first + ((last - first) / 2);
    std::ranges::nth_element(facets_.begin() + first, facets_.begin() + half,
                             facets_.begin() + last, {}, [&](const Facet& f) {
                               return f.corners[0][axis] + f.corners[1][axis] + f.corners[2][axis];
                             });
    build(first, half);
    build(half, last);
  }
  nodes_[node].after = nodes_.size();
}

void FacetTree::add_hits(const Ray& ray, std::vector<Hit>& hits) const {
  Vector slowness = ray.direction;
  for (double& x : slowness) x = 1 / (x == 0 ? 1e-100 : x);
  // A shear turns the ray into the z axis. A corner moves alike in all the facets that share it.
  const std::size_t z = longest_axis(ray.direction);
  const std::size_t x = (z + 1) % 3;
  const std::size_t y = (z + 2) % 3;
  const auto sheared = [&](const Vector& corner) {
    const Vector p = corner - ray.origin;
    const double t = p[z] * slowness[z];
    return Vector{p[x] - (t * ray.direction[x]), p[y] - (t * ray.direction[y]), t};
  };
  for (std::size_t n = 0; n < nodes_.size();) {
    const Node& node = nodes_[n];
    if (!meets(node.box, ray.origin, slowness)) {
      n = node.after;
      continue;
    }
    for (std::uint32_t i = node.first; i < node.last; ++i) {
      const auto& [corners, shell, loops] = facets_[i];
      Hit hit{.shell = shell, .loops = loops};
      if (!pierce(sheared(corners[0]), sheared(corners[1]), sheared(corners[2]), hit)) continue;
      hit.normal = facets_[i].normal();
      hits.push_back(hit);
    }
    ++n;
  }
}

}  // namespace remelt::cast::geometry
