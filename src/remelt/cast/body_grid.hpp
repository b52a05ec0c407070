#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "remelt/cast/heat_kernels.hpp"
#include "remelt/cast/voxels.hpp"

namespace remelt::cast {

using Slot = std::uint32_t;

/// One body's cells, in chunks along x and from the bottom up, with their true volumes and open
/// areas. Values stand at the cells' centres. A cell that is less than half full joins a neighbour,
/// its master, so that it cannot set the time step.
class BodyGrid {
 public:
  BodyGrid(const Voxels& voxels, BodyIndex body);

  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] std::size_t slots() const { return chunks.size() * kernels::lanes; }

  /// Where a cell's values are, if it holds any of the body: its own slot or its master's.
  [[nodiscard]] std::optional<Slot> slot_of(CellIndex cell) const;
  [[nodiscard]] CellIndex cell_of(Slot slot) const {
    return first_cells_[slot / kernels::lanes] + (slot % kernels::lanes);
  }
  [[nodiscard]] Vector centre(Slot slot) const;
  /// With that of the cells that joined it; 0 for those and for empty slots [m3].
  [[nodiscard]] float volume(Slot slot) const {
    return stencil(slot).volume[slot % kernels::lanes];
  }
  /// Open area over distance and volume [1/m2].
  [[nodiscard]] float coupling(Slot slot, std::size_t face) const {
    return stencil(slot).faces[face][slot % kernels::lanes];
  }
  /// The slot beyond an open face.
  [[nodiscard]] Slot beyond(Slot slot, std::size_t face) const {
    if (face < 2) return face == 0 ? slot - 1 : slot + 1;
    return (chunks[slot / kernels::lanes].neighbours[face - 2] * kernels::lanes) +
           (slot % kernels::lanes);
  }
  /// The first chunk at or above this layer of the grid.
  [[nodiscard]] std::size_t first_chunk_of_layer(std::size_t layer) const;

  std::vector<kernels::Chunk> chunks;
  std::vector<kernels::Stencil> stencils;
  /// The largest sum of a cell's couplings [1/m2].
  double tightest_coupling = 0;

 private:
  class Builder;
  static constexpr std::uint32_t none = ~0U;

  [[nodiscard]] const kernels::Stencil& stencil(Slot slot) const {
    return stencils[chunks[slot / kernels::lanes].stencil];
  }
  /// A cell's own slot, if its chunk exists.
  [[nodiscard]] std::optional<Slot> own_slot(CellIndex cell) const;

  const Grid* grid_;
  std::size_t chunks_per_row_;
  std::vector<std::uint32_t> chunk_at_;  // over the whole grid
  std::vector<CellIndex> first_cells_;
  std::vector<std::pair<Slot, Slot>> masters_;  // of the cells that joined one, ascending
};

}  // namespace remelt::cast
