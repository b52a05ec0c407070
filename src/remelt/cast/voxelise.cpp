#include "remelt/cast/voxelise.hpp"

#include <algorithm>
#include <cmath>

#include "remelt/cast/row_scan.hpp"
#include "remelt/core/units.hpp"

namespace remelt::cast {
namespace {

using geometry::Findings;
using geometry::Share;

/// The pieces and patches of one layer of cells.
struct Layer {
  std::vector<Piece> pieces;
  std::vector<Patch> patches;
};

CellIndex lower_cell(const Patch& patch) { return std::min(patch.cells[0], patch.cells[1]); }

void sort_by_cell(Findings& found) {
  std::ranges::stable_sort(found.shares, {},
                           [](const Share& s) { return std::pair(s.cell, s.body); });
  std::ranges::stable_sort(found.patches, {}, lower_cell);
}

/// Appends the items of the cells from `first` to before `last`.
template <typename Item, typename CellOf>
void take(std::vector<Item>& into, const std::vector<Item>& sorted, CellIndex first, CellIndex last,
          CellOf cell_of) {
  into.insert(into.end(), std::ranges::lower_bound(sorted, first, {}, cell_of),
              std::ranges::lower_bound(sorted, last, {}, cell_of));
}

/// Joins the three axes' views of a cell that holds several bodies. Lengths along a ray are exact
/// and only their mean is sampled, so the axis that faces the surface counts most.
void add_pieces(std::span<const Share> shares, std::vector<Piece>& pieces) {
  constexpr double least_weight = 1e-4;  // so that what any ray saw has a volume
  Vector weights{};
  for (const Share& share : shares) weights[share.axis] = square(share.facing) + least_weight;
  const double total = weights[0] + weights[1] + weights[2];
  const std::size_t first = pieces.size();
  for (const Share& share : shares) {
    if (pieces.size() == first || pieces.back().body != share.body) {
      pieces.push_back({.cell = share.cell, .body = share.body});
    }
    Piece& piece = pieces.back();
    const auto weight = static_cast<float>(weights[share.axis] / total);
    piece.volume += weight * share.volume;
    std::ranges::copy(share.openings, piece.openings.begin() + (2 * share.axis));
  }
  const auto added = std::span(pieces).subspan(first);
  for (Piece& piece : added) piece.volume = std::min(piece.volume, 1.0F);
  // Rays that saw a single body saw the largest.
  Piece& largest = *std::ranges::max_element(added, {}, &Piece::volume);
  for (std::size_t a = 0; a < 3; ++a) {
    if (weights[a] == 0) largest.openings[2 * a] = largest.openings[(2 * a) + 1] = 1;
  }
}

Layer combine(Findings& found, std::vector<BodyIndex>& bodies) {
  sort_by_cell(found);
  Layer layer;
  const std::span<const Share> shares = found.shares;
  for (std::size_t first = 0, last = 0; first < shares.size(); first = last) {
    while (last < shares.size() && shares[last].cell == shares[first].cell) ++last;
    const bool cut = shares[first].body != shares[last - 1].body;
    bodies[shares[first].cell] = cut ? cut_cell : shares[first].body;
    if (cut) add_pieces(shares.subspan(first, last - first), layer.pieces);
  }
  std::size_t first = 0;
  for (const Patch& patch : found.patches) {
    if (first < layer.patches.size() && lower_cell(layer.patches[first]) != lower_cell(patch)) {
      first = layer.patches.size();
    }
    geometry::add_patch(layer.patches, first, patch);
  }
  for (Patch& patch : layer.patches) {
    const float length = std::hypot(patch.normal[0], patch.normal[1], patch.normal[2]);
    for (float& x : patch.normal) x /= length;
    for (float& x : patch.centre) x /= patch.area;
  }
  layer.pieces.shrink_to_fit();
  layer.patches.shrink_to_fit();
  return layer;
}

/// Rays along x and y stay within a layer, so only what those along z found is held for long.
std::vector<Layer> scan_layers(std::span<const Solid> solids, Voxels& voxels,
                               const Control& control) {
  const Grid& grid = voxels.grid;
  const geometry::Scene scene(solids);
  const geometry::RowScan along_x(scene, grid, {.ray = 0, .column = 1, .row = 2});
  const geometry::RowScan along_y(scene, grid, {.ray = 1, .column = 0, .row = 2});
  const geometry::RowScan along_z(scene, grid, {.ray = 2, .column = 0, .row = 1});

  std::vector<Findings> upright(grid.count(1));
  const auto scan_upright = [&](std::size_t j) {
    along_z.scan(j, upright[j]);
    sort_by_cell(upright[j]);
    upright[j].shares.shrink_to_fit();
    upright[j].patches.shrink_to_fit();
  };
  parallel_for(upright.size(), scan_upright, control, "tracing the surfaces");

  std::vector<Layer> layers(grid.count(2));
  const auto scan_layer = [&](std::size_t k) {
    const CellIndex first = grid.index(0, 0, k);
    const CellIndex last = grid.index(0, 0, k + 1);
    Findings found;
    along_x.scan(k, found, std::span(voxels.bodies).subspan(first, last - first));
    along_y.scan(k, found);
    for (const Findings& row : upright) {
      take(found.shares, row.shares, first, last, &Share::cell);
      take(found.patches, row.patches, first, last, lower_cell);
    }
    layers[k] = combine(found, voxels.bodies);
  };
  parallel_for(layers.size(), scan_layer, control, "cutting the cells");
  return layers;
}

template <typename Item>
std::vector<Item> joined(std::vector<Layer>& layers, std::vector<Item> Layer::* items) {
  std::size_t count = 0;
  for (const Layer& layer : layers) count += (layer.*items).size();
  std::vector<Item> all;
  all.reserve(count);
  for (Layer& layer : layers) {
    const std::vector<Item> taken = std::move(layer.*items);
    all.insert(all.end(), taken.begin(), taken.end());
  }
  return all;
}

}  // namespace

Voxels voxelise(std::span<const Solid> solids, Grid grid, const Control& control) {
  Voxels voxels{.grid = std::move(grid)};
  voxels.bodies.assign(voxels.grid.cells(), mould_body);
  std::vector<Layer> layers = scan_layers(solids, voxels, control);
  voxels.patches = joined(layers, &Layer::patches);
  voxels.pieces = joined(layers, &Layer::pieces);
  return voxels;
}

}  // namespace remelt::cast
