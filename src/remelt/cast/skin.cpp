#include "remelt/cast/skin.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace remelt::cast {
namespace {

using Place = Blocks::Place;
using Face = std::array<std::uint32_t, 3>;

/// A step below 0 wraps round, and so is outside too.
Place moved(Place at, std::size_t axis, int steps) {
  at[axis] += static_cast<std::size_t>(steps);
  return at;
}

float share_at(const Blocks& blocks, const Place& at) {
  const Place& counts = blocks.counts;
  const bool is_in_box = at[0] < counts[0] && at[1] < counts[1] && at[2] < counts[2];
  return is_in_box ? blocks.metal[blocks.index(at)] : 0;
}

/// Half full, or the fullest across a wall too thin to half fill any cell.
bool is_inside(const Blocks& blocks, const Place& at) {
  constexpr float thinnest = 0.1F;  // of a cell
  const float share = share_at(blocks, at);
  if (share >= 0.5F || share < thinnest) return share >= 0.5F;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const int side : {-1, 1}) {
      const auto beyond = [&](int steps) {
        return share_at(blocks, moved(at, axis, side * steps));
      };
      if (beyond(-1) == 0 && (beyond(1) == 0 || (beyond(1) <= share && beyond(2) == 0)))
        return true;
    }
  }
  return false;
}

/// Where the surface crosses the lines between the eight cells around one node of the grid.
struct Corner {
  Place node{};
  Vector sum{};  ///< of the crossings, in cells
  std::array<int, 3> outwards{};
  int crossings = 0;

  /// Which of the six directions it faces most.
  [[nodiscard]] std::size_t facing() const {
    const auto* most = std::ranges::max_element(outwards, {}, [](int x) { return std::abs(x); });
    return static_cast<std::size_t>((2 * (most - outwards.begin())) + (*most > 0 ? 1 : 0));
  }
};

std::size_t node_key(const Blocks& blocks, const Place& node) {
  return node[0] + ((blocks.counts[0] + 1) * (node[1] + ((blocks.counts[1] + 1) * node[2])));
}

/// A quadrilateral for each side of a cell that has no metal beyond it.
class Net {
 public:
  explicit Net(const Blocks& blocks) : blocks_(blocks) {
    for (std::size_t cell = 0; cell < blocks.metal.size(); ++cell) {
      if (blocks.metal[cell] <= 0) continue;
      const Place at = blocks.place(cell);
      if (!is_inside(blocks, at)) continue;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const int side : {-1, 1}) {
          if (!is_inside(blocks, moved(at, axis, side))) add_side(at, axis, side);
        }
      }
    }
  }

  [[nodiscard]] std::size_t faces() const { return 2 * sides_.size(); }

  /// With the corners merged within cubes of this many cells.
  [[nodiscard]] Skin merged(std::size_t span) const {
    std::unordered_map<std::size_t, std::uint32_t> numbers;
    std::vector<std::uint32_t> group;
    group.reserve(corners_.size());
    for (const Corner& corner : corners_) {
      const Place cube{corner.node[0] / span, corner.node[1] / span, corner.node[2] / span};
      const std::size_t key = (6 * node_key(blocks_, cube)) + corner.facing();
      group.push_back(numbers.try_emplace(key, numbers.size()).first->second);
    }
    Skin skin = averaged(group, numbers.size());
    for (const Side& side : sides_) {
      for (const std::size_t second : {1, 2}) {
        const Face face{group[side.corners[0]], group[side.corners[second]],
                        group[side.corners[second + 1]]};
        if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0]) {
          skin.faces.push_back(face);
        }
      }
    }
    return skin;
  }

 private:
  struct Side {
    std::array<std::uint32_t, 4> corners;
    std::size_t cell;
  };

  void add_side(const Place& at, std::size_t axis, int side) {
    Vector crossing{static_cast<double>(at[0]), static_cast<double>(at[1]),
                    static_cast<double>(at[2])};
    // From the cell's centre: exact for a flat surface square to the axis.
    const double reach = share_at(blocks_, at) + share_at(blocks_, moved(at, axis, side)) - 0.5;
    crossing[axis] += side * std::max(reach, 0.1);
    constexpr std::array<std::array<int, 2>, 4> around{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    Side made{.cell = blocks_.index(at)};
    for (std::size_t i = 0; i < around.size(); ++i) {
      const auto [u, v] = around[side > 0 ? i : 3 - i];
      const Place node =
          moved(moved(moved(at, axis, side > 0 ? 1 : 0), (axis + 1) % 3, u), (axis + 2) % 3, v);
      const auto [entry, is_new] = numbers_.try_emplace(node_key(blocks_, node), corners_.size());
      if (is_new) corners_.push_back({node});
      Corner& corner = corners_[entry->second];
      for (std::size_t k = 0; k < 3; ++k) corner.sum[k] += crossing[k];
      corner.outwards[axis] += side;
      ++corner.crossings;
      made.corners[i] = entry->second;
    }
    sides_.push_back(made);
  }

  /// Each group's mean place and values.
  [[nodiscard]] Skin averaged(const std::vector<std::uint32_t>& group, std::size_t groups) const {
    Skin skin{.corners = std::vector<Vector>(groups)};
    std::vector<double> counts(groups);
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      counts[group[i]] += corners_[i].crossings;
      for (std::size_t k = 0; k < 3; ++k) skin.corners[group[i]][k] += corners_[i].sum[k];
    }
    for (std::size_t i = 0; i < groups; ++i) {
      for (std::size_t k = 0; k < 3; ++k) {
        skin.corners[i][k] = blocks_.origin[k] + (blocks_.step[k] * skin.corners[i][k] / counts[i]);
      }
    }
    for (const std::vector<float>& values : blocks_.values) {
      std::vector<double>& means = skin.values.emplace_back(groups);
      for (const Side& side : sides_) {
        for (const std::uint32_t corner : side.corners) {
          means[group[corner]] += values[side.cell] / counts[group[corner]];
        }
      }
    }
    return skin;
  }

  const Blocks& blocks_;
  std::unordered_map<std::size_t, std::uint32_t> numbers_;  // of the corners, by node
  std::vector<Corner> corners_;
  std::vector<Side> sides_;
};

}  // namespace

Skin skin_of(const Blocks& blocks, std::size_t most_faces) {
  const Net net(blocks);
  const double excess = static_cast<double>(net.faces()) / static_cast<double>(most_faces);
  const std::size_t widest = std::ranges::max(blocks.counts);
  for (auto span = static_cast<std::size_t>(std::ceil(std::sqrt(std::max(excess, 1.0))));;
       span += 1 + (span / 4)) {
    Skin skin = net.merged(span);
    if (std::max(skin.faces.size(), skin.corners.size()) <= most_faces) return skin;
    if (span > widest) return {.values = std::vector<std::vector<double>>(blocks.values.size())};
  }
}

}  // namespace remelt::cast
