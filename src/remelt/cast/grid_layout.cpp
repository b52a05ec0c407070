#include "remelt/cast/grid_layout.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "remelt/cast/primitives.hpp"
#include "remelt/cast/survey.hpp"
#include "remelt/core/error.hpp"

namespace remelt::cast {
namespace {

using namespace geometry;

constexpr double spare_cubes = 2;
constexpr double growth = 1.25;
constexpr double thin_share = 0.05;  // of the surface; what is thinner still is a detail
constexpr double easy_cells = 3e5;   // solved in a second or two
constexpr double cube_budget = 4e6;
// Aluminium is isothermal over this, and finer cells only shorten the steps [m].
constexpr double finest_useful = 2.5e-4;

/// The cells from the casting's low corner to one end of the grid.
struct Run {
  double end = 0;  ///< [m]
  double cubes = 0;
  double growing = 0;  ///< those that share the rest

  /// Cubes must cover the distance `fine`.
  Run(double fine, double distance, double cell) : end(distance) {
    if (end <= 1e-6 * cell) return;
    cubes = std::ceil((fine / cell) - 1e-3) + spare_cubes;
    cubes = std::max(0.0, std::min(cubes, std::floor((end / cell) - 0.5)));
    // The sum of growth^k for k from 1 to `growing` is about the rest.
    const double rest = (end / cell) - cubes;
    growing = std::max(1.0, std::round(std::log1p(rest * (1 - (1 / growth))) / std::log(growth)));
  }

  /// The far edge of each cell.
  [[nodiscard]] std::vector<double> edges(double cell) const {
    std::vector<double> edges;
    for (int i = 1; i <= cubes; ++i) edges.push_back(i * cell);
    for (int i = 1; i <= growing; ++i) {
      const double share = (std::pow(growth, i) - 1) / (std::pow(growth, growing) - 1);
      edges.push_back(std::lerp(cubes * cell, end, share));
    }
    return edges;
  }
};

class Extent {
 public:
  Extent(std::span<const Solid> solids, double wall)
      : casting_(casting_bounds(solids)), fine_(casting_), wall_(wall) {
    for (const Solid& solid : solids) {
      if (solid.body > casting_body) include(fine_, bounds(solid.shape));
    }
  }

  [[nodiscard]] double cells(double cell) const {
    double count = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [down, up] = runs(axis, cell);
      count *= down.cubes + down.growing + up.cubes + up.growing;
    }
    return count;
  }

  [[nodiscard]] Grid grid(double cell) const {
    Grid grid;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [down, up] = runs(axis, cell);
      const double corner = casting_.low[axis];
      std::vector<double>& edges = grid.edges[axis];
      edges.push_back(corner);
      for (const double distance : down.edges(cell)) edges.push_back(corner - distance);
      std::ranges::reverse(edges);
      for (const double distance : up.edges(cell)) edges.push_back(corner + distance);
    }
    return grid;
  }

  /// The largest round size up to `wanted`, or the first above it that needs at most `most` cells.
  [[nodiscard]] double round_cell(double wanted, double most) const {
    constexpr std::array steps{1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0};
    for (int power = -6; power < 3; ++power) {
      const double decade = std::pow(10.0, power);
      for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        const double cell = steps[i] * decade;
        if (steps[i + 1] * decade > 1.01 * wanted && cells(cell) <= most) return cell;
      }
    }
    throw InputError("the casting or its mould is too large for any grid; check the units");
  }

 private:
  [[nodiscard]] std::array<Run, 2> runs(std::size_t axis, double cell) const {
    const double corner = casting_.low[axis];
    const double below = corner - fine_.low[axis];
    const double above = fine_.high[axis] - corner;
    return {Run(below, std::max(below, wall_), cell),
            Run(above, std::max(above, casting_.high[axis] - corner + wall_), cell)};
  }

  Box casting_;
  Box fine_;  ///< with the inserts
  double wall_;
};

/// The least of the machine's, the container's and the process's limit [bytes].
double memory_limit() {
  double bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (double limit = 0; std::ifstream(path) >> limit) bytes = std::min(bytes, limit);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  return bytes;
}

}  // namespace

Grid lay_grid(std::span<const Solid> solids, double cell, double wall) {
  if (!std::isfinite(cell + wall) || cell <= 0 || wall < 0) {
    throw InputError("the cell size must be above 0, and the mould's wall 0 or more");
  }
  const Extent extent(solids, wall);
  const double cells = extent.cells(cell);
  if (cells < 1) throw InputError("the cell is far larger than the casting; check the units");
  const double memory = memory_limit();
  const double most = std::min(most_cells, memory / bytes_per_cell);
  if (cells <= most) return extent.grid(cell);
  throw InputError(fmt::format(
      "cells of {:g} mm make a grid of {:.4g} million cells, which needs {:.4g} GB of memory; the "
      "limits are {:g} million cells and the {:.3g} GB here. Use cell_mm = {:g} or more, and check "
      "the part's unit",
      1e3 * cell, cells / 1e6, cells * bytes_per_cell / 1e9, most_cells / 1e6, memory / 1e9,
      1e3 * extent.round_cell(cell, most)));
}

double choose_cell(std::span<const Solid> solids) {
  const Survey casting = survey(solids);
  const double bulk = 6 * casting.volume / casting.area;  // a cube's or a sphere's thickness
  double thickness = bulk;
  double area = 0;
  for (const WallSample& wall : casting.walls) {
    area += wall.area;
    if (area < thin_share * casting.area) continue;
    thickness = wall.thickness;
    break;
  }
  const Extent extent(solids, 0);
  const double finest = std::min(finest_useful, bulk / 4);
  return std::min(extent.round_cell(std::max(thickness / 8, finest), easy_cells),
                  extent.round_cell(std::max(thickness / 4, finest), cube_budget));
}

}  // namespace remelt::cast
