#include "remelt/cast/survey.hpp"

#include <algorithm>
#include <cmath>

#include "remelt/cast/primitives.hpp"
#include "remelt/cast/scene.hpp"
#include "remelt/cast/voxelise.hpp"
#include "remelt/core/error.hpp"

namespace remelt::cast {
namespace {

using namespace geometry;

constexpr int survey_cells = 64;  // across the casting, along each axis
constexpr std::size_t wall_batches = 32;
constexpr std::size_t rays_per_batch = 256;  // along each axis
constexpr double facing_walls = 0.8;  // the cosine from which two faces are a wall, not an edge

/// Lengths below this are rounding.
double resolution(const Box& box) { return 2e-6 * std::max({diagonal(box), length(box.high)}); }

Grid survey_grid(const Box& box) {
  Grid grid;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (int i = -1; i <= survey_cells + 1; ++i) {
      grid.edges[axis].push_back(std::lerp(box.low[axis], box.high[axis], 1.0 * i / survey_cells));
    }
  }
  return grid;
}

/// How far it is from the surface to the other side of a wall, if that faces it.
std::optional<double> thickness(Tracer& tracer, const Ray& inwards, double rounding) {
  for (const Crossing& crossing : tracer.trace(inwards)) {
    if (crossing.from != casting_body || crossing.position <= rounding) continue;
    if (dot(crossing.normal, inwards.direction) < facing_walls) break;
    return crossing.position;
  }
  return std::nullopt;
}

/// Rays along the axes find places on the surface. They follow Roberts' sequence, which is even
/// and lines up with nothing.
std::vector<WallSample> sample_walls(const Scene& scene, const Box& box, std::size_t batch) {
  constexpr double plastic_number = 1.324717957244746;
  const Vector size = box.high - box.low;
  const double rounding = resolution(box);
  Tracer across(scene, rounding);
  Tracer through(scene, rounding);
  std::vector<WallSample> walls;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t u = (axis + 1) % 3;
    const std::size_t v = (axis + 2) % 3;
    const double ray_area = size[u] * size[v] / (wall_batches * rays_per_batch);
    for (std::size_t i = 1; i <= rays_per_batch; ++i) {
      const double step = static_cast<double>((batch * rays_per_batch) + i) / plastic_number;
      Ray ray{box.low, along(axis)};
      ray.origin[u] += size[u] * std::fmod(step, 1);
      ray.origin[v] += size[v] * std::fmod(step / plastic_number, 1);
      for (const auto& [position, normal, from, to] : across.trace(ray)) {
        if (from != casting_body && to != casting_body) continue;
        const Ray inwards{ray.at(position), to == casting_body ? normal : -1 * normal};
        if (const auto wall = thickness(through, inwards, rounding)) {
          walls.push_back({inwards.origin, *wall, ray_area * normal[axis]});
        }
      }
    }
  }
  return walls;
}

}  // namespace

Survey survey(std::span<const Solid> solids) {
  Survey casting{.bounds = casting_bounds(solids)};
  const Voxels voxels = voxelise(solids, survey_grid(casting.bounds));
  casting.volume = volume_on_grid(voxels);
  casting.area = area_on_grid(voxels);
  if (casting.volume <= 0) {
    throw InputError(
        "the casting has no volume: its parts are flat, a mesh has every face twice, or cuts and "
        "cores take all of it; check their sizes and units");
  }
  const Scene scene(solids);
  std::vector<std::vector<WallSample>> batches(wall_batches);
  parallel_for(wall_batches,
               [&](std::size_t i) { batches[i] = sample_walls(scene, casting.bounds, i); });
  for (const auto& walls : batches) {
    casting.walls.insert(casting.walls.end(), walls.begin(), walls.end());
  }
  std::ranges::sort(casting.walls, {}, &WallSample::thickness);
  return casting;
}

std::optional<ThinWalls> thin_walls(const Survey& casting, double cell) {
  const double least = 1.98 * cell;  // two cells pass, even in a faceted round
  double area = 0;
  for (const WallSample& wall : casting.walls) {
    if (wall.thickness >= least) break;
    area += wall.area;
  }
  if (area == 0) return std::nullopt;
  const WallSample& thinnest = casting.walls.front();
  return ThinWalls{thinnest.thickness, std::min(area / casting.area, 1.0), thinnest.place};
}

double volume_on_grid(const Voxels& voxels, BodyIndex body) {
  const Grid& grid = voxels.grid;
  const auto volume_of = [&](CellIndex cell) {
    const auto [i, j, k] = grid.place(cell);
    return grid.width(0, i) * grid.width(1, j) * grid.width(2, k);
  };
  double volume = 0;
  for (CellIndex cell = 0; cell < voxels.bodies.size(); ++cell) {
    if (voxels.bodies[cell] == body) volume += volume_of(cell);
  }
  for (const Piece& piece : voxels.pieces) {
    if (piece.body == body) volume += piece.volume * volume_of(piece.cell);
  }
  return volume;
}

double area_on_grid(const Voxels& voxels, BodyIndex body) {
  double area = 0;
  for (const Patch& patch : voxels.patches) {
    if (patch.bodies[0] == body || patch.bodies[1] == body) area += patch.area;
  }
  return area;
}

bool in_casting(std::span<const Solid> solids, const Vector& point) {
  const double rounding = resolution(casting_bounds(solids));
  const Scene scene(solids);
  Tracer tracer(scene, rounding);
  // From a corner of the casting, one of the four diagonals leads into it.
  for (const Vector& way : {Vector{1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}}) {
    double entry = endless;
    for (const Crossing& crossing : tracer.trace({point, unit(way)})) {
      if (crossing.to == casting_body) entry = crossing.position;
      if (crossing.from == casting_body && entry <= rounding && crossing.position >= -rounding) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace remelt::cast
