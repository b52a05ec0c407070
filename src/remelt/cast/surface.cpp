#include "remelt/cast/surface.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include "remelt/cast/vector_math.hpp"

namespace remelt::cast::geometry {
namespace {

/// What single precision, or printing to seven figures, may have moved a corner by.
double rounding(const Mesh& mesh) {
  double largest = 0;
  for (const auto& triangle : mesh.triangles) {
    for (const Vector& corner : triangle) largest = std::max(largest, dot(corner, corner));
  }
  return 1e-6 * std::sqrt(largest);
}

/// Sorting along a direction that no drawing favours brings equal corners together.
void join_corners(const Mesh& mesh, double tolerance, Surface& surface) {
  const Vector direction = unit({0.5377, 0.6911, 0.4829});
  const auto corner = [&](std::uint32_t i) -> auto& { return mesh.triangles[i / 3][i % 3]; };
  std::vector<std::pair<double, std::uint32_t>> order(3 * mesh.triangles.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = {dot(corner(i), direction), i};
  std::ranges::sort(order);

  auto& corners = surface.corners;
  surface.faces.resize(mesh.triangles.size());
  for (const auto& [height, i] : order) {
    std::size_t match = corners.size();
    for (std::size_t j = match; j > 0 && dot(corners[j - 1], direction) >= height - tolerance;) {
      --j;
      if (length(corners[j] - corner(i)) > tolerance) continue;
      match = j;
      break;
    }
    if (match == corners.size()) corners.push_back(corner(i));
    surface.faces[i / 3][i % 3] = match;
  }
  std::erase_if(surface.faces,
                [](const Face& f) { return f[0] == f[1] || f[1] == f[2] || f[2] == f[0]; });
}

/// One face's use of an edge.
struct Side {
  std::uint64_t edge = 0;  ///< its two corners, the lower in the high half
  std::uint32_t face = 0;
  int sense = 0;  ///< 1 if the face runs from the lower corner to the higher, else -1
};

std::vector<Side> sides_by_edge(std::span<const Face> faces) {
  std::vector<Side> sides;
  sides.reserve(3 * faces.size());
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint64_t from = faces[face][i];
      const std::uint64_t to = faces[face][(i + 1) % 3];
      sides.push_back({(std::min(from, to) << 32) | std::max(from, to), face, from < to ? 1 : -1});
    }
  }
  std::ranges::sort(sides, {}, &Side::edge);
  return sides;
}

template <typename Visit>
void for_each_edge(std::span<const Side> sides, const Visit& visit) {
  for (std::size_t first = 0, last = 0; first < sides.size(); first = last) {
    while (last < sides.size() && sides[last].edge == sides[first].edge) ++last;
    visit(sides.subspan(first, last - first));
  }
}

std::vector<std::uint64_t> open_edges(std::span<const Side> sides) {
  std::vector<std::uint64_t> open;
  for_each_edge(sides, [&](std::span<const Side> edge) {
    if (edge.size() % 2 == 1) open.push_back(edge[0].edge);
  });
  return open;
}

std::vector<Face> without_needles(const Surface& surface, double tolerance) {
  std::vector<Face> faces = surface.faces;
  std::erase_if(faces, [&](const Face& face) {
    const Vector a = surface.corners[face[1]] - surface.corners[face[0]];
    const Vector b = surface.corners[face[2]] - surface.corners[face[0]];
    return length(cross(a, b)) <= tolerance * std::max(length(a), length(b));
  });
  return faces;
}

/// Faces join across plain edges. Where more than two meet, only groups that are still open join,
/// so that two solids with a common edge stay two shells.
void find_shells(std::span<const Side> sides, Surface& surface) {
  std::vector<std::uint32_t> parent(surface.faces.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::uint32_t face) {
    while (parent[face] != face) face = parent[face] = parent[parent[face]];
    return face;
  };
  const auto join = [&](std::uint32_t a, std::uint32_t b) { parent[root(a)] = root(b); };
  // The sum of the senses of each group at an edge; it is odd where the group is open.
  const auto balances = [&](std::span<const Side> edge) {
    std::map<std::uint32_t, int> sums;
    for (const Side& side : edge) sums[root(side.face)] += side.sense;
    return sums;
  };
  for_each_edge(sides, [&](std::span<const Side> edge) {
    if (edge.size() == 2) join(edge[0].face, edge[1].face);
  });
  // All are judged before any join, as a face and its copy would pass for a closed shell.
  std::vector<std::array<std::uint32_t, 2>> seams;
  for_each_edge(sides, [&](std::span<const Side> edge) {
    if (edge.size() == 2) return;
    std::vector<std::uint32_t> open;
    for (const auto& [group, sum] : balances(edge)) {
      if (sum % 2 != 0) open.push_back(group);
    }
    for (const std::uint32_t group : open) seams.push_back({group, open.front()});
  });
  for (const auto& [a, b] : seams) join(a, b);

  surface.shells.resize(parent.size());
  for (std::uint32_t face = 0; face < parent.size(); ++face) {
    if (root(face) != face) continue;
    surface.shells[face] = surface.wound.size();
    surface.wound.push_back(true);
  }
  for (std::uint32_t face = 0; face < parent.size(); ++face) {
    surface.shells[face] = surface.shells[root(face)];
  }
  for_each_edge(sides, [&](std::span<const Side> edge) {
    if (edge.size() == 2 && edge[0].sense != edge[1].sense) return;
    for (const auto& [group, sum] : balances(edge)) {
      if (sum != 0) surface.wound[surface.shells[group]] = false;
    }
  });
}

}  // namespace

Surface weld(const Mesh& mesh) {
  const double tolerance = rounding(mesh);
  Surface surface;
  join_corners(mesh, tolerance, surface);
  auto sides = sides_by_edge(surface.faces);
  auto open = open_edges(sides);
  if (!open.empty()) {  // A triangle without area either closes a seam or is a stray.
    auto faces = without_needles(surface, tolerance);
    auto fewer_sides = sides_by_edge(faces);
    if (auto fewer = open_edges(fewer_sides); fewer.size() < open.size()) {
      surface.faces = std::move(faces);
      sides = std::move(fewer_sides);
      open = std::move(fewer);
    }
  }
  surface.open_edges = open.size();
  if (!open.empty()) {
    surface.open_place =
        0.5 * (surface.corners[open[0] >> 32] + surface.corners[open[0] & 0xFFFFFFFF]);
  }
  find_shells(sides, surface);
  return surface;
}

}  // namespace remelt::cast::geometry
