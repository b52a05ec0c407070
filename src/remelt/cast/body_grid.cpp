#include "remelt/cast/body_grid.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace remelt::cast {

using kernels::lanes;

namespace {

std::size_t lowest_x(const Voxels& voxels, BodyIndex body) {
  const std::size_t length = voxels.grid.count(0);
  std::size_t lowest = length - 1;
  for (const Piece& piece : voxels.pieces) {
    if (piece.body == body) lowest = std::min(lowest, piece.cell % length);
  }
  for (auto row = voxels.bodies.begin(); row != voxels.bodies.end(); row += length) {
    lowest = std::find(row, row + lowest, body) - row;
  }
  return lowest;
}

}  // namespace

BodyGrid::BodyGrid(const Voxels& voxels, BodyIndex body) : grid_(&voxels.grid) {
  place_chunks(voxels, body);
  link_chunks();
  make_stencils(voxels, body);
  link_shut_faces();
}

void BodyGrid::place_chunks(const Voxels& voxels, BodyIndex body) {
  const std::size_t length = grid_->count(0);
  const std::size_t rows = grid_->count(1) * grid_->count(2);
  first_x_ = lowest_x(voxels, body);
  chunks_per_row_ = padded(length - first_x_) / lanes;
  chunk_at_.assign(chunks_per_row_ * rows, none);
  for (const Piece& piece : voxels.pieces) {
    if (piece.body != body) continue;
    chunk_at_[(piece.cell / length * chunks_per_row_) +
              (((piece.cell % length) - first_x_) / lanes)] = 0;
  }
  auto chunk = chunk_at_.begin();
  for (std::size_t row = 0; row < rows; ++row) {
    row_starts_.push_back(first_cells_.size());
    for (std::size_t x = first_x_; x < length; x += lanes, ++chunk) {
      const std::size_t first = (row * length) + x;
      if (*chunk == none &&
          std::memchr(&voxels.bodies[first], body, std::min(lanes, length - x)) == nullptr) {
        continue;
      }
      *chunk = first_cells_.size();
      first_cells_.push_back(first);
    }
  }
  row_starts_.push_back(first_cells_.size());
}

void BodyGrid::link(std::size_t chunk, std::size_t side, std::size_t other) {
  chunks[chunk].steps[side] = static_cast<std::int32_t>((other - chunk) * lanes);
}

// So that the kernel finds every step to -z or +z in the next layer.
void BodyGrid::link_shut_faces() {
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    const auto [x, row, layer] = grid_->place(first_cells_[c]);
    for (const auto& [side, next] : {std::pair(2, layer - 1), std::pair(3, layer + 1)}) {
      if (chunks[c].steps[side] != 0 || next >= grid_->count(2)) continue;
      link(c, side, first_chunk(next, row));
    }
  }
}

void BodyGrid::link_chunks() {
  const std::array strides{chunks_per_row_, chunks_per_row_ * grid_->count(1)};
  chunks.resize(first_cells_.size());
  for (std::size_t at = 0; at < chunk_at_.size(); ++at) {
    const std::uint32_t chunk = chunk_at_[at];
    if (chunk == none) continue;
    const std::array place = grid_->place(first_cells_[chunk]);
    for (std::size_t axis = 1; axis < 3; ++axis) {
      const std::size_t stride = strides[axis - 1];
      const std::uint32_t low = place[axis] > 0 ? chunk_at_[at - stride] : none;
      const std::uint32_t high =
          place[axis] + 1 < grid_->count(axis) ? chunk_at_[at + stride] : none;
      if (low != none) link(chunk, (2 * axis) - 2, low);
      if (high != none) link(chunk, (2 * axis) - 1, high);
    }
  }
}

std::optional<Slot> BodyGrid::own_slot(CellIndex cell) const {
  if (cell % grid_->count(0) < first_x_) return std::nullopt;
  const std::size_t x = (cell % grid_->count(0)) - first_x_;
  const std::uint32_t chunk = chunk_at_[(cell / grid_->count(0) * chunks_per_row_) + (x / lanes)];
  if (chunk == none) return std::nullopt;
  return (chunk * lanes) + (x % lanes);
}

std::optional<Slot> BodyGrid::slot_of(CellIndex cell) const {
  const std::optional<Slot> slot = own_slot(cell);
  if (!slot || volume(*slot) > 0) return slot;
  const auto joined = std::ranges::lower_bound(masters_, std::pair(*slot, Slot{0}));
  if (joined == masters_.end() || joined->first != *slot) return std::nullopt;
  return joined->second;
}

Vector BodyGrid::centre(Slot slot) const {
  const std::array place = grid_->place(cell_of(slot));
  Vector middle{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    middle[axis] =
        std::midpoint(grid_->edges[axis][place[axis]], grid_->edges[axis][place[axis] + 1]);
  }
  return middle;
}

void BodyGrid::number_surface() {
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    chunks[c].first_surface = surface_.size();
    for (unsigned bits = chunks[c].surface_lanes; bits != 0; bits &= bits - 1) {
      surface_.push_back((c * lanes) + std::countr_zero(bits));
    }
  }
}

std::uint32_t BodyGrid::surface_cell(Slot slot) const {
  const kernels::Chunk& chunk = chunks[slot / lanes];
  return chunk.first_surface + std::popcount(chunk.surface_lanes & ((1U << (slot % lanes)) - 1));
}

void BodyGrid::copy_surface(std::size_t first, std::size_t end, const float* by_slot,
                            float* to) const {
  const std::size_t stop = surface_before(end);
  for (std::size_t i = surface_before(first); i < stop; ++i) to[i] = by_slot[surface_[i]];
}

}  // namespace remelt::cast
