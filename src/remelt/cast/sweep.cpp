#include "remelt/cast/sweep.hpp"

#include <algorithm>

#include "remelt/core/denormals.hpp"

namespace remelt::cast {
namespace {

using kernels::lanes;
using Range = std::array<std::size_t, 2>;

Range widened(const Range& range, std::size_t margin, std::size_t limit) {
  return {range[0] - std::min(range[0], margin), std::min(range[1] + margin, limit)};
}

Range part_of(const Range& range, std::size_t part, std::size_t parts) {
  const std::size_t length = range[1] - range[0];
  return {range[0] + (length * part / parts), range[0] + (length * (part + 1) / parts)};
}

/// One tile's way through a sweep. Level 0 is the state before it, and level k follows stage k.
/// A plane of the scratch holds one quantity in one layer, and is used again further up.
class Climb {
 public:
  Climb(const Sweep& sweep, const Tile& tile, AlignedFloats& scratch)
      : sweep_(sweep), tile_(tile), depth_(sweep.stages.size()) {
    const auto [low, high] = layers(0);
    for (std::size_t layer = low; layer < high; ++layer) {
      const auto [first, end] = chunks(0, layer);
      plane_ = std::max(plane_, (end - first) * lanes);
    }
    plane_ += lanes;  // A stage reads one slot beyond either end.
    scratch.resize(std::max(scratch.size(), lanes + (5 * depth_ * plane_)));
    scratch_ = scratch.data() + lanes;
  }

  void run() const {
    for (std::size_t front = layers(0)[0]; front < layers(depth_)[1] + depth_; ++front) {
      for (std::size_t level = 0; level <= std::min(depth_, front); ++level) {
        const std::size_t layer = front - level;
        if (const auto [low, high] = layers(level); layer < low || layer >= high) continue;
        const auto [first, end] = chunks(level, layer);
        if (first == end) continue;
        if (level > 0) take_stage(level, layer, first, end);
        if (level < depth_) {
          sweep_.kernels.evaluate(sweep_.potential_of, enthalpy(level, layer, first),
                                  scratch_ + potential(level, layer, first), (end - first) * lanes);
        } else if (sweep_.next_change == nullptr) {
          sweep_.body.copy_surface(first, end, sweep_.next_enthalpy, sweep_.surface_enthalpy);
        }
      }
    }
  }

 private:
  [[nodiscard]] Range layers(std::size_t level) const {
    return widened(tile_.layers, depth_ - level, sweep_.filled_layers);
  }
  [[nodiscard]] Range chunks(std::size_t level, std::size_t layer) const {
    const auto [low, high] = widened(tile_.rows, depth_ - level, sweep_.body.grid().count(1));
    return {sweep_.body.first_chunk(layer, low), sweep_.body.first_chunk(layer, high)};
  }

  /// Where a chunk lies in a plane. For one of another layer it wraps round, and is only an offset.
  [[nodiscard]] std::size_t place(std::size_t plane, std::size_t layer, std::size_t chunk) const {
    return (plane * plane_) + ((chunk - chunks(0, layer)[0]) * lanes);
  }
  [[nodiscard]] std::size_t potential(std::size_t level, std::size_t layer,
                                      std::size_t chunk) const {
    return place((3 * level) + (layer % 3), layer, chunk);
  }
  [[nodiscard]] float* held_enthalpy(std::size_t layer, std::size_t chunk) const {
    return scratch_ + place((3 * depth_) + (layer % depth_), layer, chunk);
  }
  [[nodiscard]] const float* enthalpy(std::size_t level, std::size_t layer,
                                      std::size_t chunk) const {
    return level == 0 ? sweep_.enthalpy + (chunk * lanes) : held_enthalpy(layer, chunk);
  }

  void take_stage(std::size_t level, std::size_t layer, std::size_t first, std::size_t end) const {
    const auto from_first = [&](auto* field) { return field ? field + (first * lanes) : nullptr; };
    const std::size_t here = potential(level - 1, layer, first);
    const auto leap = [&](std::size_t to) {
      if (to >= sweep_.filled_layers) return std::ptrdiff_t{0};
      return static_cast<std::ptrdiff_t>(potential(level - 1, to, first) - here);
    };
    float* const held = held_enthalpy(layer, first);
    float* const held_change = held + (depth_ * plane_);
    sweep_.kernels.take_stage(
        {.chunks = std::span(sweep_.body.chunks).subspan(first, end - first),
         .stencils = sweep_.body.stencils.data(),
         .sources = sweep_.sources,
         .potential = scratch_ + here,
         .enthalpy = enthalpy(level - 1, layer, first),
         .change = level == 1 ? from_first(sweep_.change) : held_change,
         .next_enthalpy = level == depth_ ? from_first(sweep_.next_enthalpy) : held,
         .next_change = level == depth_ ? from_first(sweep_.next_change) : held_change,
         .leaps = {leap(layer - 1), leap(layer + 1)},
         .weights = sweep_.stages[level - 1],
         .wanted_next = level == 1 ? untouched(layer + 2) : std::span<const float>()});
  }

  [[nodiscard]] std::span<const float> untouched(std::size_t layer) const {
    if (layer >= layers(0)[1]) return {};
    const auto [first, end] = chunks(0, layer);
    return {enthalpy(0, layer, first), (end - first) * lanes};
  }

  const Sweep& sweep_;
  Tile tile_;
  std::size_t depth_;
  std::size_t plane_ = 0;  // floats
  float* scratch_ = nullptr;
};

}  // namespace

std::vector<Tile> tiles_of(const BodyGrid& body, std::size_t threads) {
  constexpr std::size_t plane_chunks = 384;  // The planes of a sweep then fit in 1 MB.
  constexpr std::size_t least_width = 4 * deepest_sweep;
  constexpr std::size_t least_chunks = 1024;
  if (body.chunks.empty()) return {};
  Tile all{{body.grid().count(1), 0}, {body.grid().count(2), 0}};
  std::size_t fullest = 0;
  for (std::size_t layer = 0; layer < body.grid().count(2); ++layer) {
    fullest = std::max(fullest, body.first_chunk(layer + 1) - body.first_chunk(layer));
    for (std::size_t row = 0; row < body.grid().count(1); ++row) {
      if (body.first_chunk(layer, row) == body.first_chunk(layer, row + 1)) continue;
      all = {{std::min(all.rows[0], row), std::max(all.rows[1], row + 1)},
             {std::min(all.layers[0], layer), layer + 1}};
    }
  }
  const auto parts = [](std::size_t wanted, const Range& range) {
    return std::max<std::size_t>(1, std::min(wanted, (range[1] - range[0]) / least_width));
  };
  const std::size_t tasks = std::min((4 * threads) - 3, 1 + (body.chunks.size() / least_chunks));
  const std::size_t strips =
      parts(std::max(1 + (fullest / plane_chunks), tasks / parts(tasks, all.layers)), all.rows);
  const std::size_t slabs = parts((tasks + strips - 1) / strips, all.layers);
  std::vector<Tile> tiles;
  tiles.reserve(strips * slabs);
  for (std::size_t i = 0; i < strips * slabs; ++i) {
    tiles.push_back(
        {part_of(all.rows, i % strips, strips), part_of(all.layers, i / strips, slabs)});
  }
  return tiles;
}

void Sweep::run(const Tile& tile, AlignedFloats& scratch) const {
  if (tile.layers[0] >= filled_layers) return;
  const FlushDenormals flushing;
  Climb(*this, tile, scratch).run();
}

}  // namespace remelt::cast
