// Which cells of a body stand by themselves, and how heat passes between them.

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "remelt/cast/body_grid.hpp"

namespace remelt::cast {

using kernels::lanes;

class BodyGrid::Builder {
 public:
  Builder(BodyGrid& built, const Voxels& voxels, BodyIndex body)
      : built_(built), voxels_(voxels), grid_(voxels.grid), body_(body) {}

  void build() {
    place_cells();
    join_small_cells();
    carry_faces_to_masters();
    damp_tight_cells();
    make_stencils();
  }

 private:
  /// A cell that is cut, or that cut cells have joined. Sizes are shares of a whole cell.
  struct Node {
    float volume = 1;
    std::array<float, 6> openings{1, 1, 1, 1, 1, 1};
    std::array<float, 3> gained{};  // opening on the high faces, from joined cells
    float damping = 1;
    Slot master = none;
  };
  static constexpr std::uint32_t whole = 0;  // nodes_[whole] stands for every plain cell

  [[nodiscard]] const Node& node(Slot slot) const { return nodes_[node_at_[slot]]; }
  [[nodiscard]] bool stands(Slot slot) const {
    return node_at_[slot] != none && node(slot).master == none;
  }
  [[nodiscard]] Slot master_of(Slot slot) const { return stands(slot) ? slot : node(slot).master; }

  Node& own_node(Slot slot) {
    if (node_at_[slot] == whole) {
      node_at_[slot] = nodes_.size();
      nodes_.emplace_back();
      special_.push_back(slot);
    }
    return nodes_[node_at_[slot]];
  }

  /// The slot beyond a face, if that cell holds some of the body.
  [[nodiscard]] Slot neighbour(Slot slot, std::size_t face) const {
    const std::size_t chunk = slot / lanes;
    const Slot next = built_.beyond(slot, face);
    if (face >= 2) return next != slot && node_at_[next] != none ? next : none;
    if (next >= node_at_.size() || node_at_[next] == none) return none;
    if (next / lanes == chunk) return next;
    const std::size_t later = std::max<std::size_t>(chunk, next / lanes);
    const CellIndex first = built_.first_cells_[later];
    const bool starts_row = first % grid_.count(0) == built_.first_x_;
    return first == built_.first_cells_[later - 1] + lanes && !starts_row ? next : none;
  }

  [[nodiscard]] float opening(Slot slot, std::size_t face, Slot next) const {
    return std::min(node(slot).openings[face], node(next).openings[face ^ 1U]);
  }

  /// The share of a standing cell's face that conducts.
  [[nodiscard]] float passage(Slot slot, std::size_t face) const {
    const Slot next = neighbour(slot, face);
    if (next == none || !stands(next)) return 0;
    return (opening(slot, face, next) + node(face % 2 == 0 ? next : slot).gained[face / 2]) *
           std::min(node(slot).damping, node(next).damping);
  }

  void place_cells() {
    node_at_.assign(built_.slots(), none);
    for (std::size_t c = 0; c < built_.chunks.size(); ++c) {
      const CellIndex first = built_.first_cells_[c];
      const std::size_t count = std::min(lanes, grid_.count(0) - (first % grid_.count(0)));
      for (std::size_t lane = 0; lane < count; ++lane) {
        if (voxels_.bodies[first + lane] == body_) node_at_[(c * lanes) + lane] = whole;
      }
    }
    for (const Piece& piece : voxels_.pieces) {
      if (piece.body != body_) continue;
      const Slot slot = *built_.own_slot(piece.cell);
      node_at_[slot] = whole;
      own_node(slot) = {piece.volume, piece.openings};
    }
  }

  [[nodiscard]] double cell_volume(Slot slot) const {
    const auto [i, j, k] = grid_.place(built_.cell_of(slot));
    return grid_.width(0, i) * grid_.width(1, j) * grid_.width(2, k);
  }

  /// First to a neighbour that is at least half full, then to the master of a neighbour. A wall
  /// thinner than half a cell has no master, and stands.
  void join_small_cells() {
    const std::vector<Slot> cut = special_;
    for (const bool direct : {true, false}) {
      std::vector<std::pair<Slot, Slot>> joins;
      for (const Slot slot : cut) {
        if (node(slot).volume >= 0.5 || !stands(slot)) continue;
        Slot best = none;
        float widest = 0;
        for (std::size_t face = 0; face < 6; ++face) {
          const Slot next = neighbour(slot, face);
          if (next == none || (direct ? node(next).volume < 0.5 : stands(next))) continue;
          const float score =
              (opening(slot, face, next) * node(next).volume) + (1e-6F * node(slot).openings[face]);
          if (score > widest) std::tie(widest, best) = std::pair(score, master_of(next));
        }
        if (best != none) joins.emplace_back(slot, best);
      }
      for (const auto& [slot, master] : joins) own_node(slot).master = master;
      built_.masters_.insert(built_.masters_.end(), joins.begin(), joins.end());
    }
    std::ranges::sort(built_.masters_);
    for (const auto& [slot, master] : built_.masters_) {
      const double share = node(slot).volume * cell_volume(slot) / cell_volume(master);
      own_node(master).volume += static_cast<float>(share);
    }
  }

  /// A joined cell's open faces go to its master, where that adjoins the other side's master.
  void carry_faces_to_masters() {
    for (const auto& [slot, master] : built_.masters_) {
      for (std::size_t face = 0; face < 6; ++face) {
        const Slot next = neighbour(slot, face);
        if (next == none || (!stands(next) && face % 2 == 0)) continue;  // Once for each pair.
        const Slot other = master_of(next);
        for (std::size_t between = 0; between < 6; ++between) {
          if (neighbour(master, between) != other) continue;
          const float carried = opening(slot, face, next);
          own_node(between % 2 == 0 ? other : master).gained[between / 2] += carried;
        }
      }
    }
  }

  /// The few cells that are still far tighter than a whole one have their faces narrowed.
  void damp_tight_cells() {
    constexpr float most_passage = 7;  // a whole cell has 6
    std::vector<float> dampings;
    for (const Slot slot : special_) {
      float sum = 0;
      for (std::size_t face = 0; face < 6 && stands(slot); ++face) sum += passage(slot, face);
      dampings.push_back(std::min(1.0F, most_passage * node(slot).volume / sum));
    }
    for (std::size_t i = 0; i < special_.size(); ++i) own_node(special_[i]).damping = dampings[i];
  }

  [[nodiscard]] kernels::Stencil stencil_of(std::size_t chunk) const {
    kernels::Stencil stencil;
    std::array place = grid_.place(built_.first_cells_[chunk]);
    for (std::size_t lane = 0; lane < lanes; ++lane, ++place[0]) {
      const auto slot = static_cast<Slot>((chunk * lanes) + lane);
      if (!stands(slot)) continue;
      const float share = node(slot).volume;
      stencil.volume[lane] =
          share * widths_[0][place[0]] * widths_[1][place[1]] * widths_[2][place[2]];
      for (std::size_t face = 0; face < 6; ++face) {
        const Slot next = built_.beyond(slot, face);
        const bool is_plain = (face < 2 ? next / lanes == chunk : next != slot) &&
                              node_at_[slot] == whole && node_at_[next] == whole;
        stencil.faces[face][lane] =
            (is_plain ? 1 : passage(slot, face)) * reaches_[face][place[face / 2]] / share;
      }
    }
    return stencil;
  }

  void make_stencils() {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t count = grid_.count(axis);
      for (std::size_t i = 0; i < count; ++i) {
        const double width = grid_.width(axis, i);
        widths_[axis].push_back(static_cast<float>(width));
        reaches_[2 * axis].push_back(2 / (width * (width + grid_.width(axis, i == 0 ? 0 : i - 1))));
        reaches_[(2 * axis) + 1].push_back(
            2 / (width * (width + grid_.width(axis, std::min(i + 1, count - 1)))));
      }
    }
    std::unordered_map<std::size_t, std::uint32_t> by_hash;
    built_.stencils.reserve(built_.chunks.size());  // Pages that stay unused cost nothing.
    for (std::size_t c = 0; c < built_.chunks.size(); ++c) {
      const kernels::Stencil stencil = stencil_of(c);
      const std::string_view bytes(reinterpret_cast<const char*>(&stencil), sizeof(stencil));
      const auto [known, is_new] =
          by_hash.try_emplace(std::hash<std::string_view>()(bytes), built_.stencils.size());
      if (!is_new && built_.stencils[known->second] == stencil) {
        built_.chunks[c].stencil = known->second;
        continue;
      }
      built_.chunks[c].stencil = built_.stencils.size();
      built_.stencils.push_back(stencil);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        double sum = 0;
        for (const auto& face : stencil.faces) sum += face[lane];
        built_.tightest_coupling = std::max(built_.tightest_coupling, sum);
      }
    }
  }

  BodyGrid& built_;
  const Voxels& voxels_;
  const Grid& grid_;
  BodyIndex body_;
  std::vector<std::uint32_t> node_at_;  // by slot
  std::vector<Node> nodes_{Node{}};
  std::vector<Slot> special_;  // the slots with a node of their own
  std::array<std::vector<float>, 3> widths_;
  std::array<std::vector<float>, 6> reaches_;  // 1 / (width times distance to the next centre)
};

void BodyGrid::make_stencils(const Voxels& voxels, BodyIndex body) {
  Builder(*this, voxels, body).build();
}

}  // namespace remelt::cast
