#include "remelt/model/last_places.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace remelt::model {
namespace {

constexpr float separation = 0.03F;
constexpr std::uint32_t no_metal = std::numeric_limits<std::uint32_t>::max();

class Metal {
 public:
  Metal(const cast::Grid& grid, std::span<const cast::MetalCell> cells)
      : grid_(grid), cells_(cells), positions_(grid.cells(), no_metal) {
    for (std::uint32_t i = 0; i < cells.size(); ++i) positions_[cells[i].cell] = i;
  }

  [[nodiscard]] float time(std::size_t i) const {
    const float solidus = cells_[i].freezing.solidus_time;
    return std::isnan(solidus) ? std::numeric_limits<float>::infinity() : solidus;
  }

  /// Visits the metal among the 26 cells around one: a thin, slanting wall joins only by edges.
  template <class Visit>
  void around(std::size_t cell, Visit visit) const {
    const auto at = grid_.place(cells_[cell].cell);
    const auto first = [&](std::size_t axis) { return std::max<std::size_t>(at[axis], 1) - 1; };
    const auto end = [&](std::size_t axis) { return std::min(at[axis] + 2, grid_.count(axis)); };
    for (std::size_t k = first(2); k < end(2); ++k) {
      for (std::size_t j = first(1); j < end(1); ++j) {
        for (std::size_t i = first(0); i < end(0); ++i) {
          const std::uint32_t other = positions_[grid_.index(i, j, k)];
          if (other != no_metal) visit(other);
        }
      }
    }
  }

 private:
  const cast::Grid& grid_;
  std::span<const cast::MetalCell> cells_;
  std::vector<std::uint32_t> positions_;
};

/// The cells that no neighbour outlasts, the latest first.
std::vector<std::uint32_t> peaks_of(const Metal& metal, std::span<const cast::MetalCell> cells) {
  std::vector<std::uint32_t> peaks;
  for (std::uint32_t i = 0; i < cells.size(); ++i) {
    const float time = metal.time(i);
    bool is_peak = true;
    metal.around(i, [&](std::uint32_t other) { is_peak &= metal.time(other) <= time; });
    if (is_peak) peaks.push_back(i);
  }
  std::ranges::stable_sort(peaks, std::greater(), [&](std::uint32_t i) {
    return std::pair(metal.time(i), cells[i].volume);
  });
  return peaks;
}

}  // namespace

LastPlaces last_places(const cast::Grid& grid, std::span<const cast::MetalCell> cells) {
  const Metal metal(grid, cells);
  LastPlaces places{.marks = std::vector<std::uint8_t>(cells.size())};
  // Each peak floods down to its threshold. Thresholds fall, so a flood that meets an earlier one
  // is joined to a later peak, and no cell is flooded twice.
  std::vector<std::uint32_t> flooded_by(cells.size(), no_metal);
  std::vector<std::uint32_t> pool;
  for (const std::uint32_t peak : peaks_of(metal, cells)) {
    if (flooded_by[peak] != no_metal) continue;
    const float threshold = (1 - separation) * metal.time(peak);
    bool separate = true;
    flooded_by[peak] = peak;
    pool.assign(1, peak);
    for (std::size_t next = 0; next < pool.size(); ++next) {
      metal.around(pool[next], [&](std::uint32_t other) {
        if (metal.time(other) < threshold || flooded_by[other] == peak) return;
        if (flooded_by[other] != no_metal || metal.time(other) > metal.time(peak)) {
          separate = false;
          return;
        }
        flooded_by[other] = peak;
        pool.push_back(other);
      });
    }
    if (!separate || ++places.found > max_last_places) continue;
    places.cells.push_back(peak);
    for (const std::uint32_t cell : pool) places.marks[cell] = places.cells.size();
  }
  return places;
}

}  // namespace remelt::model
