#include "remelt/cast/surface.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include "remelt/cast/mesh_edges.hpp"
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

/// Turns each face to agree with its neighbours across plain edges. Returns whether any turned.
bool turn_alike(std::span<const Side> sides, std::vector<Face>& faces) {
  struct Neighbour {
    std::uint32_t face;
    bool disagrees;
  };
  std::vector<std::array<Neighbour, 3>> neighbours(faces.size());
  std::vector<std::uint8_t> counts(faces.size());
  for_each_edge(sides, [&](std::span<const Side> edge) {
    for (std::size_t i = 0; edge.size() == 2 && i < 2; ++i) {
      const std::uint32_t face = edge[i].face;
      neighbours[face][counts[face]++] = {edge[1 - i].face, edge[0].sense == edge[1].sense};
    }
  });
  std::vector<bool> seen(faces.size());
  bool any_turned = false;
  std::vector<std::pair<std::uint32_t, bool>> waiting;
  for (std::uint32_t start = 0; start < faces.size(); ++start) {
    for (waiting.emplace_back(start, false); !waiting.empty();) {
      const auto [face, turns] = waiting.back();
      waiting.pop_back();
      if (seen[face]) continue;
      seen[face] = true;
      any_turned |= turns;
      if (turns) std::swap(faces[face][1], faces[face][2]);
      for (const auto [next, disagrees] : std::span(neighbours[face]).first(counts[face])) {
        if (!seen[next]) waiting.emplace_back(next, turns != disagrees);
      }
    }
  }
  return any_turned;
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
  surface.branched.resize(surface.wound.size());
  for (const auto& [group, other] : seams) surface.branched[surface.shells[group]] = true;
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
  if (turn_alike(sides, surface.faces)) sides = sides_by_edge(surface.faces);
  find_shells(sides, surface);
  return surface;
}

}  // namespace remelt::cast::geometry
