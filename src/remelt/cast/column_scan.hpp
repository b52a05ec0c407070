#pragma once

#include <span>
#include <vector>

#include "remelt/cast/scene.hpp"
#include "remelt/cast/voxels.hpp"

namespace remelt::cast::geometry {

inline constexpr std::size_t rays_per_cell = 34;

/// Where the rays pierce a cell's face, in shares of it. In a Fibonacci lattice no two share a row
/// or a column, so an edge along the grid is placed to 1/34 of a cell, not 1/6. The shift of a
/// ten-thousandth keeps rays off the round numbers where solids meet.
inline constexpr auto ray_places = [] {
  std::array<std::array<double, 2>, rays_per_cell> places{};
  for (std::size_t i = 0; i < rays_per_cell; ++i) {
    places[i] = {(static_cast<double>(i) + 0.5001) / rays_per_cell,
                 (static_cast<double>(((13 * i) + 6) % rays_per_cell) + 0.5001) / rays_per_cell};
  }
  return places;
}();

/// A body's part of a cell at a surface, as the rays along one axis see it.
struct Share {
  CellIndex cell = 0;
  BodyIndex body = 0;
  std::uint8_t axis = 0;
  float facing = 0;  ///< the sum of |n_axis| over the cell's crossings
  float volume = 0;
  std::array<float, 2> openings{};  ///< of the two faces that the rays pierce
};

/// What rays found. The patches' centres and normals are still multiplied by their areas.
struct Findings {
  std::vector<Share> shares;
  std::vector<Patch> patches;
};

/// Adds it to a patch from `first` on that joins the same bodies and cells and faces the same way
/// within 60 degrees, or else appends it.
void add_patch(std::vector<Patch>& patches, std::size_t first, const Patch& patch);

/// The axis of the rays, that along which columns of cells form a row, and that of the rows.
struct Axes {
  std::size_t ray = 0;
  std::size_t column = 0;
  std::size_t row = 0;
};

/// Turns the crossings of the rays through one column of cells into shares and patches. Its work
/// follows the crossings and the cut cells; runs of whole cells are skipped.
class ColumnScan {
 public:
  /// A face within `snap` of a grid plane lies on it. Crossings must be over twice that apart.
  ColumnScan(const Grid& grid, Axes axes, double snap) : grid_(grid), axes_(axes), snap_(snap) {}

  void add(std::size_t ray, std::span<const Crossing> crossings);

  /// Ends a column. `whole`, unless empty, gets the body of each cell that has no share.
  void finish(std::size_t column, std::size_t row, Findings& found, std::span<BodyIndex> whole);

 private:
  struct Event {
    Crossing crossing;  ///< its position as a share of its cell
    std::size_t ray = 0;
  };
  /// Slot 2 i is the low face of cell i, and slot 2 i + 1 its inside.
  struct Slot {
    std::int32_t slot = 0;
    std::uint32_t event = 0;
  };
  /// The rays that are in one body, and what they have added to the present cell.
  struct Tally {
    BodyIndex body = 0;
    int rays = 0;
    int rays_at_entry = 0;
    double volume = 0;
  };

  void apply(const Event& event);
  [[nodiscard]] Patch patch(const Event& event, bool on_face) const;
  void add_shares(double facing, Findings& found) const;

  const Grid& grid_;
  Axes axes_;
  double snap_;
  std::array<std::size_t, 3> place_{};
  std::vector<Event> events_;
  std::vector<Slot> slots_;
  std::vector<Tally> tallies_;
};

}  // namespace remelt::cast::geometry
