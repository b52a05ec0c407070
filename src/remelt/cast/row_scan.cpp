#include "remelt/cast/row_scan.hpp"

#include <algorithm>

namespace remelt::cast::geometry {
namespace {

using RayPlaces = std::array<std::array<double, 2>, rays_per_cell>;
using RayHits = std::array<std::vector<Hit>, rays_per_cell>;

/// A thousandth of a cell, which covers the rounding of an STL file.
double snap_distance(const Grid& grid) {
  double least = endless;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < grid.count(axis); ++i) least = std::min(least, grid.width(axis, i));
  }
  return 1e-3 * least;
}

/// Enters an item in the list of every cell that reaches into low to high.
void enter(std::vector<std::vector<std::uint32_t>>& lists, const std::vector<double>& edges,
           double low, double high, std::uint32_t item) {
  std::size_t i = std::upper_bound(edges.begin() + 1, edges.end(), low) - edges.begin() - 1;
  for (; i < lists.size() && edges[i] < high; ++i) lists[i].push_back(item);
}

/// The corners along the column, row and ray axes.
Corners turned(const Facet& facet, Axes axes) {
  Corners corners = facet.corners;
  for (Vector& p : corners) p = {p[axes.column], p[axes.row], p[axes.ray]};
  return corners;
}

void add_hits(const Facet& facet, Axes axes, const RayPlaces& places, RayHits& hits) {
  const auto [a, b, c] = turned(facet, axes);
  const auto [left, right] = std::minmax({a[0], b[0], c[0]});
  const auto [low, high] = std::minmax({a[1], b[1], c[1]});
  Hit hit{.normal = facet.normal(), .shell = facet.shell, .loops = facet.loops};
  for (std::size_t ray = 0; ray < rays_per_cell && places[ray][0] <= right; ++ray) {
    const Vector origin{places[ray][0], places[ray][1], 0};
    if (origin[0] < left || origin[1] < low || origin[1] > high) continue;
    if (pierce(a - origin, b - origin, c - origin, hit)) hits[ray].push_back(hit);
  }
}

}  // namespace

RowScan::RowScan(const Scene& scene, const Grid& grid, Axes axes)
    : scene_(scene),
      grid_(grid),
      axes_(axes),
      snap_(snap_distance(grid)),
      facets_by_row_(grid.count(axes.row)) {
  const auto& facets = scene.tree.facets();
  for (std::uint32_t i = 0; i < facets.size(); ++i) {
    const auto [a, b, c] = turned(facets[i], axes);
    const auto [low, high] = std::minmax({a[1], b[1], c[1]});
    enter(facets_by_row_, grid.edges[axes.row], low, high, i);
  }
}

/// Each facet is clipped to the row first, so that a long, slanting one costs only its own cells.
RowScan::Lists RowScan::facets_by_column(std::size_t row) const {
  Lists lists(grid_.count(axes_.column));
  const double low = grid_.edges[axes_.row][row];
  const double high = grid_.edges[axes_.row][row + 1];
  for (const std::uint32_t facet : facets_by_row_[row]) {
    const Corners corners = turned(scene_.tree.facets()[facet], axes_);
    Box reach = empty_box;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vector& a = corners[i];
      const Vector& b = corners[(i + 1) % 3];
      if (low <= a[1] && a[1] <= high) include(reach, a);
      for (const double line : {low, high}) {
        if ((a[1] < line) == (b[1] < line)) continue;
        include(reach, a + (((line - a[1]) / (b[1] - a[1])) * (b - a)));
      }
    }
    enter(lists, grid_.edges[axes_.column], reach.low[0], reach.high[0], facet);
  }
  return lists;
}

void RowScan::scan(std::size_t row, Findings& found, std::span<BodyIndex> whole) const {
  const std::vector<double>& columns = grid_.edges[axes_.column];
  const std::vector<double>& rows = grid_.edges[axes_.row];
  const Lists facets = facets_by_column(row);
  Lists primitives(facets.size());
  for (std::uint32_t i = 0; i < scene_.primitives.size(); ++i) {
    const auto& [low, high] = scene_.primitives[i].bounds;
    if (high[axes_.row] <= rows[row] || low[axes_.row] >= rows[row + 1]) continue;
    enter(primitives, columns, low[axes_.column], high[axes_.column], i);
  }

  Tracer tracer(scene_, 2.5 * snap_);
  ColumnScan cells(grid_, axes_, snap_);
  RayHits hits;
  const std::size_t run = whole.size() / facets.size();
  for (std::size_t column = 0; column < facets.size(); ++column) {
    if (facets[column].empty() && primitives[column].empty()) continue;
    RayPlaces places = ray_places;
    for (auto& [u, v] : places) {
      u = columns[column] + (u * grid_.width(axes_.column, column));
      v = rows[row] + (v * grid_.width(axes_.row, row));
    }
    for (const auto i : facets[column]) add_hits(scene_.tree.facets()[i], axes_, places, hits);
    Ray line{.direction = along(axes_.ray)};
    for (std::size_t ray = 0; ray < rays_per_cell; ++ray) {
      line.origin[axes_.column] = places[ray][0];
      line.origin[axes_.row] = places[ray][1];
      for (const auto i : primitives[column]) scene_.primitives[i].add_hits(line, hits[ray]);
      cells.add(ray, tracer.resolve(hits[ray], line.direction));
      hits[ray].clear();
    }
    cells.finish(column, row, found, whole.subspan(column * run, run));
  }
}

}  // namespace remelt::cast::geometry
