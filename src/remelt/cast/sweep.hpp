#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "remelt/cast/body_grid.hpp"
#include "remelt/cast/heat_kernels.hpp"

namespace remelt::cast {

/// The most stages in one sweep. Each needs another row and layer around a tile.
inline constexpr std::size_t deepest_sweep = 4;

/// Rows (y) and layers (z) of the grid, from the first to before the second, and all along x.
struct Tile {
  std::array<std::size_t, 2> rows;
  std::array<std::size_t, 2> layers;
};

/// Covers a body with tiles that are narrow enough for the cache and enough for the threads.
[[nodiscard]] std::vector<Tile> tiles_of(const BodyGrid& body, std::size_t threads);

/// Several stages in one pass over memory. They climb through a tile one layer apart, so the
/// potentials and all that lies between two stages stay in the cache. A tile works out again what
/// it needs of its neighbours, so the result does not depend on the tiles or their order.
struct Sweep {
  const BodyGrid& body;
  const kernels::Kernels& kernels;
  const kernels::Hinges& potential_of;
  std::span<const kernels::Weights> stages;  ///< at most deepest_sweep
  std::size_t filled_layers;
  const float* sources;
  const float* enthalpy;
  const float* change;  ///< of the stage before; nullptr at the start of a step
  float* next_enthalpy;
  float* next_change;       ///< nullptr at the end of a step
  float* surface_enthalpy;  ///< gets next_enthalpy at the body's surface, at the end of a step

  void run(const Tile& tile, AlignedFloats& scratch) const;
};

}  // namespace remelt::cast
