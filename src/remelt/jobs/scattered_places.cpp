#include "remelt/jobs/scattered_places.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "remelt/cast/shapes.hpp"

namespace remelt::jobs {
namespace {

cast::Box bounds_of(const ScatteredPlaces& places) {
  cast::Box box{places.front().at, places.front().at};
  for (const ScatteredPlace& place : places) {
    for (std::size_t k = 0; k < 3; ++k) {
      box.low[k] = std::min(box.low[k], place.at[k]);
      box.high[k] = std::max(box.high[k], place.at[k]);
    }
  }
  return box;
}

/// How many of the least gap between coordinates span the axis; 0 for a flat one.
double steps_along(const ScatteredPlaces& places, const cast::Box& box, std::size_t axis) {
  constexpr std::size_t bins = 1 << 20;
  constexpr std::size_t rounding = 16;  // bins over which one coordinate may scatter
  const double extent = box.high[axis] - box.low[axis];
  if (extent <= 0) return 0;
  std::vector<bool> is_taken(bins + 1);
  for (const ScatteredPlace& place : places) {
    is_taken[static_cast<std::size_t>((place.at[axis] - box.low[axis]) / extent * bins)] = true;
  }
  std::vector<double> gaps;
  for (std::size_t bin = 1, last = 0; bin <= bins; ++bin) {
    if (!is_taken[bin] || bin - last <= rounding) continue;
    gaps.push_back(static_cast<double>(bin - last));
    last = bin;
  }
  const double least = std::ranges::min(gaps);
  double steps = 0;
  for (const double gap : gaps) steps += std::round(gap / least);
  return steps;
}

bool mostly_touch(const cast::Blocks& blocks, std::size_t filled) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::size_t pairs = 0;
    for (std::size_t cell = 0; cell < blocks.metal.size(); ++cell) {
      if (blocks.metal[cell] <= 0) continue;
      cast::Blocks::Place next = blocks.place(cell);
      if (++next[axis] < blocks.counts[axis] && blocks.metal[blocks.index(next)] > 0) ++pairs;
    }
    if (2 * pairs < filled) return false;
  }
  return true;
}

}  // namespace

std::optional<cast::Blocks> on_lattice(const ScatteredPlaces& places) {
  constexpr double most_cells_per_place = 100;
  constexpr double most_cells = 200e6;
  constexpr double leeway = 0.05;  // of a step
  const cast::Box box = bounds_of(places);
  cast::Blocks blocks{.origin = box.low};
  double cells = 1;
  for (std::size_t k = 0; k < 3; ++k) {
    const double steps = steps_along(places, box, k);
    if (steps == 0) return {};
    blocks.step[k] = (box.high[k] - box.low[k]) / steps;
    blocks.counts[k] = static_cast<std::size_t>(steps) + 1;
    cells *= steps + 1;
  }
  if (cells > std::min(most_cells, most_cells_per_place * static_cast<double>(places.size()))) {
    return {};
  }
  blocks.allocate(1);
  for (const ScatteredPlace& place : places) {
    cast::Blocks::Place at{};
    for (std::size_t k = 0; k < 3; ++k) {
      const double steps = (place.at[k] - box.low[k]) / blocks.step[k];
      if (std::abs(steps - std::round(steps)) > leeway) return {};
      at[k] = static_cast<std::size_t>(std::round(steps));
    }
    blocks.metal[blocks.index(at)] = place.metal;
    blocks.values[0][blocks.index(at)] = place.value;
  }
  if (!mostly_touch(blocks, places.size())) return {};
  return blocks;
}

ScatteredPlaces thinned(const ScatteredPlaces& places, std::size_t most) {
  const cast::Box box = bounds_of(places);
  double extent = 1e-30;
  for (std::size_t k = 0; k < 3; ++k) extent = std::max(extent, box.high[k] - box.low[k]);
  ScatteredPlaces kept;
  if (places.size() <= most) kept = places;
  for (std::size_t across = 1024; kept.empty(); across = across * 4 / 5) {
    std::unordered_map<std::size_t, std::size_t> numbers;
    for (const ScatteredPlace& place : places) {
      std::size_t cube = 0;
      for (std::size_t k = 0; k < 3; ++k) {
        const double share = (place.at[k] - box.low[k]) / extent;
        cube =
            (cube * (across + 1)) + static_cast<std::size_t>(share * static_cast<double>(across));
      }
      const auto [entry, is_new] = numbers.try_emplace(cube, kept.size());
      if (is_new) kept.push_back(place);
      if (place.value > kept[entry->second].value) kept[entry->second] = place;
      if (kept.size() > most) break;
    }
    if (kept.size() > most) kept.clear();
  }
  std::ranges::stable_sort(kept, std::greater(), &ScatteredPlace::value);
  return kept;
}

}  // namespace remelt::jobs
