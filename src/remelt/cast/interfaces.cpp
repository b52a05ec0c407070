#include "remelt/cast/interfaces.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace remelt::cast {
namespace {

/// How far a patch lies from the centre of a cell, along this normal [m].
float depth(const BodyGrid& body, Slot slot, const Patch& patch, double outwards) {
  const Vector centre = body.centre(slot);
  double distance = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    distance +=
        (body.grid().edges[axis][0] + patch.centre[axis] - centre[axis]) * patch.normal[axis];
  }
  // A centre on the surface would leave nothing but h to bound the flow.
  const double least = 0.05 * std::cbrt(body.volume(slot));
  return static_cast<float>(std::max(least, outwards * distance));
}

/// The cells of a body on one face of the grid.
void add_outer_touches(const Voxels& voxels, const BodyGrid& body, BodyIndex index,
                       std::size_t face, std::vector<Touch>& touches) {
  const Grid& grid = voxels.grid;
  const std::size_t axis = face / 2;
  const std::size_t u = (axis + 1) % 3;
  const std::size_t v = (axis + 2) % 3;
  std::array<std::size_t, 3> place{};
  place[axis] = face % 2 == 0 ? 0 : grid.count(axis) - 1;
  for (place[v] = 0; place[v] < grid.count(v); ++place[v]) {
    for (place[u] = 0; place[u] < grid.count(u); ++place[u]) {
      const CellIndex cell = grid.index(place[0], place[1], place[2]);
      double open = voxels.bodies[cell] == index ? 1 : 0;
      if (voxels.bodies[cell] == cut_cell) {
        for (const Piece& piece : std::ranges::equal_range(voxels.pieces, cell, {}, &Piece::cell)) {
          if (piece.body == index) open = piece.openings[face];
        }
      }
      if (open == 0) continue;
      touches.push_back(
          {{*body.slot_of(cell)},
           {static_cast<float>(grid.width(axis, place[axis]) / 2)},
           static_cast<float>(open * grid.width(u, place[u]) * grid.width(v, place[v]))});
    }
  }
}

std::vector<Interface> inner_interfaces(const Voxels& voxels, const BodyGrids& grids) {
  std::map<std::array<BodyIndex, 2>, std::vector<Touch>> by_bodies;
  for (const Patch& patch : voxels.patches) {
    const bool turned = patch.bodies[1] == casting_body || !grids[patch.bodies[0]];
    std::array<BodyIndex, 2> bodies{};
    Touch touch{.area = patch.area};
    for (std::size_t side = 0; side < 2; ++side) {
      const std::size_t given = turned ? 1 - side : side;
      bodies[side] = patch.bodies[given];
      const std::optional<BodyGrid>& body = grids[bodies[side]];
      if (!body) continue;
      touch.slots[side] = body->slot_of(patch.cells[given]).value();
      touch.depths[side] = depth(*body, touch.slots[side], patch, given == 0 ? 1 : -1);
    }
    if (grids[bodies[0]]) by_bodies[bodies].push_back(touch);
  }
  std::vector<Interface> interfaces;
  interfaces.reserve(by_bodies.size());
  for (auto& [bodies, touches] : by_bodies) {
    interfaces.push_back({bodies[0], bodies[1], std::move(touches)});
  }
  return interfaces;
}

}  // namespace

std::vector<Interface> find_interfaces(const Voxels& voxels, BodyGrids& grids,
                                       bool with_surroundings) {
  std::vector<Interface> interfaces = inner_interfaces(voxels, grids);
  for (std::size_t body = 0; with_surroundings && body < grids.size(); ++body) {
    Interface outer{.first = static_cast<BodyIndex>(body)};
    for (std::size_t face = 0; grids[body] && face < 6; ++face) {
      add_outer_touches(voxels, *grids[body], outer.first, face, outer.touches);
    }
    if (!outer.touches.empty()) interfaces.push_back(std::move(outer));
  }
  for (const auto& [first, second, touches] : interfaces) {
    for (const Touch& touch : touches) {
      grids[first]->add_surface(touch.slots[0]);
      if (second && grids[*second]) grids[*second]->add_surface(touch.slots[1]);
    }
  }
  for (std::optional<BodyGrid>& grid : grids) {
    if (grid) grid->number_surface();
  }
  return interfaces;
}

}  // namespace remelt::cast
