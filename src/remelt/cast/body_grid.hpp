#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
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
    return slot + chunks[slot / kernels::lanes].steps[face - 2];
  }
  /// The first chunk in or after this row of this layer. Either may be one past the last.
  [[nodiscard]] std::size_t first_chunk(std::size_t layer, std::size_t row = 0) const {
    return row_starts_[(layer * grid_->count(1)) + row];
  }

  /// Marks a cell that touches another body or the surroundings. number_surface must follow.
  void add_surface(Slot slot) {
    chunks[slot / kernels::lanes].surface_lanes |= 1U << (slot % kernels::lanes);
  }
  void number_surface();
  /// Those cells, ascending.
  [[nodiscard]] std::span<const Slot> surface() const { return surface_; }
  /// A slot's place among them.
  [[nodiscard]] std::uint32_t surface_cell(Slot slot) const;
  /// How many of them lie before this chunk.
  [[nodiscard]] std::size_t surface_before(std::size_t chunk) const {
    return chunk < chunks.size() ? chunks[chunk].first_surface : surface_.size();
  }
  /// From values by slot to values by surface cell, within these chunks.
  void copy_surface(std::size_t first, std::size_t end, const float* by_slot, float* to) const;

  std::vector<kernels::Chunk> chunks;
  std::vector<kernels::Stencil> stencils;
  /// The largest sum of a cell's couplings [1/m2].
  double tightest_coupling = 0;

 private:
  class Builder;
  static constexpr std::uint32_t none = ~0U;

  void place_chunks(const Voxels& voxels, BodyIndex body);
  void link(std::size_t chunk, std::size_t side, std::size_t other);
  void link_chunks();
  void make_stencils(const Voxels& voxels, BodyIndex body);
  void link_shut_faces();

  [[nodiscard]] const kernels::Stencil& stencil(Slot slot) const {
    return stencils[chunks[slot / kernels::lanes].stencil];
  }
  /// A cell's own slot, if its chunk exists.
  [[nodiscard]] std::optional<Slot> own_slot(CellIndex cell) const;

  const Grid* grid_;
  std::size_t first_x_ = 0;  // where the body and its chunks begin
  std::size_t chunks_per_row_ = 0;
  std::vector<std::uint32_t> chunk_at_;  // over the whole grid
  std::vector<CellIndex> first_cells_;
  std::vector<std::uint32_t> row_starts_;
  std::vector<Slot> surface_;
  std::vector<std::pair<Slot, Slot>> masters_;  // of the cells that joined one, ascending
};

}  // namespace remelt::cast
