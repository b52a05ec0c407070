#include "remelt/cast/shell_loops.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "remelt/cast/mesh_edges.hpp"

namespace remelt::cast::geometry {
namespace {

/// Solves over GF(2), for 64 solutions at once: a closed surface has an even number of faces at
/// every edge. A face is chosen freely only when no edge has just one face left to settle.
class Loops {
 public:
  explicit Loops(std::span<const Face> faces)
      : sides_(sides_by_edge(faces)),
        edges_of_(faces.size()),
        bits_(faces.size()),
        settled_(faces.size()) {
    std::vector<std::uint8_t> counts(faces.size());
    for_each_edge(sides_, [&](std::span<const Side> sides) {
      for (const Side& side : sides) edges_of_[side.face][counts[side.face]++] = edges_.size();
      edges_.push_back({sides, sides.size()});
    });
  }

  std::vector<std::uint64_t> solve() && {
    constexpr int most_mends = 32;  // Each uses up a bit.
    std::mt19937_64 random;  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
    int mends = 0;
    for (std::uint32_t face = 0; face < bits_.size(); ++face) {
      if (!settled_[face]) settle(face, random());
      while (!waiting_.empty()) {
        const Edge& edge = edges_[waiting_.back()];
        waiting_.pop_back();
        std::uint64_t odd = 0;
        for (const Side& side : edge.sides) odd ^= bits_[side.face];
        if (edge.unsettled == 1) {
          settle(std::ranges::find_if(edge.sides, [&](auto& s) { return !settled_[s.face]; })->face,
                 odd);
        } else if (odd != 0) {
          if (++mends > most_mends) return std::vector<std::uint64_t>(bits_.size());
          mend(odd);
        }
      }
    }
    return std::move(bits_);
  }

 private:
  struct Edge {
    std::span<const Side> sides;
    std::size_t unsettled;
  };

  void settle(std::uint32_t face, std::uint64_t bits) {
    bits_[face] = bits;
    settled_[face] = true;
    for (const std::uint32_t edge : edges_of_[face]) {
      if (--edges_[edge].unsettled <= 1) waiting_.push_back(edge);
    }
  }

  /// A choice was not free after all: one surface that is open here is added to all that are.
  void mend(std::uint64_t open) {
    for (std::uint64_t& bits : bits_) {
      if ((bits & std::bit_floor(open)) != 0) bits ^= open;
    }
  }

  std::vector<Side> sides_;
  std::vector<Edge> edges_;
  std::vector<std::array<std::uint32_t, 3>> edges_of_;
  std::vector<std::uint64_t> bits_;
  std::vector<bool> settled_;
  std::vector<std::uint32_t> waiting_;  // edges with one face to settle, or none
};

}  // namespace

std::vector<std::uint64_t> loops_of(const Surface& surface) {
  struct Entry {
    std::uint32_t shell;
    Face corners;  // ascending
    std::uint32_t face;
    auto operator<=>(const Entry&) const = default;
  };
  std::vector<Entry> entries;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    if (!surface.branched[surface.shells[face]]) continue;
    std::ranges::sort(
        entries.emplace_back(surface.shells[face], surface.faces[face], face).corners);
  }
  std::ranges::sort(entries);
  const auto copies = std::ranges::unique(
      entries, {}, [](const Entry& e) { return std::pair(e.shell, e.corners); });
  entries.erase(copies.begin(), copies.end());

  std::vector<std::uint64_t> loops(surface.faces.size());
  for (std::size_t first = 0; first < entries.size();) {
    std::vector<Face> faces;
    for (std::size_t i = first; i < entries.size() && entries[i].shell == entries[first].shell;
         ++i) {
      faces.push_back(entries[i].corners);
    }
    for (const std::uint64_t bits : Loops(faces).solve()) loops[entries[first++].face] = bits;
  }
  return loops;
}

}  // namespace remelt::cast::geometry
