#include <gmock/gmock.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <numbers>
#include <random>

#include "die_case.hpp"
#include "meshes.hpp"
#include "remelt/cast/mesh_check.hpp"
#include "remelt/cast/survey.hpp"
#include "remelt/core/error.hpp"

namespace remelt::cast {
namespace {

using std::numbers::pi;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Pieces fill their cell, and both cells of a patch hold its bodies.
void expect_consistent(const Voxels& voxels) {
  std::map<CellIndex, double> filled;
  for (const Piece& piece : voxels.pieces) filled[piece.cell] += piece.volume;
  for (const auto& [cell, share] : filled) ASSERT_NEAR(share, 1, 1e-4);
  for (const Patch& patch : voxels.patches) {
    for (std::size_t side = 0; side < 2; ++side) {
      const auto pieces =
          std::ranges::equal_range(voxels.pieces, patch.cells[side], {}, &Piece::cell);
      ASSERT_TRUE(voxels.bodies[patch.cells[side]] == patch.bodies[side] ||
                  std::ranges::count(pieces, patch.bodies[side], &Piece::body) == 1);
    }
  }
}

TEST(Voxelise, KeepsVolumeAndAreaInAnyOrientation) {
  struct Exact {
    Shape shape;
    double volume;
    double area;
  };
  std::mt19937 engine(1);
  std::uniform_real_distribution<double> share(0, 1);
  double worst_volume = 0;
  double worst_area = 0;
  for (int trial = 0; trial < 8; ++trial) {
    const auto frame =
        trial == 0 ? frame_at(0, 0) : frame_at(pi * share(engine), pi * share(engine));
    const Vector& w = frame[2];
    const Cylinder cylinder{{-9 * w[0], -9 * w[1], -9 * w[2]}, {9 * w[0], 9 * w[1], 9 * w[2]}, 6};
    for (const auto& [shape, volume, area] :
         {Exact{Sphere{{}, 6}, 288 * pi, 144 * pi}, Exact{cylinder, 648 * pi, 288 * pi},
          Exact{slab(frame, {8, 7, 3}), 1344, 808}}) {
      const Solid solid{shape};
      const Voxels voxels = voxelise(
          {&solid, 1},
          cubes(1, {-14 - share(engine), -14 - share(engine), -14 - share(engine)}, {29, 29, 29}));
      expect_consistent(voxels);
      worst_volume = std::max(worst_volume, std::abs((volume_on_grid(voxels) / volume) - 1));
      worst_area = std::max(worst_area, std::abs((area_on_grid(voxels) / area) - 1));
    }
  }
  std::printf("worst volume %.3f %%, area %.3f %%\n", 100 * worst_volume, 100 * worst_area);
  EXPECT_LT(worst_volume, 0.002);
  EXPECT_LT(worst_area, 0.005);
}

TEST(Voxelise, FacesOnGridPlanesLeaveWholeCells) {
  const Voxels voxels = laid({{Box{{0, 0, 0}, {4, 3, 2}}}}, 1, 3);
  EXPECT_TRUE(voxels.pieces.empty());
  EXPECT_NEAR(volume_on_grid(voxels), 24, 1e-9);
  EXPECT_NEAR(area_on_grid(voxels), 52, 1e-4);
  expect_consistent(voxels);
}

TEST(Voxelise, UnitesTouchingPartsAndCutsCoresOut) {
  const Voxels voxels = laid({{Box{{0, 0, 0}, {10.3, 20, 20}}},
                              {Box{{10.3, 0, 0}, {20, 20, 20}}},
                              {Sphere{{10, 10, 10}, 6}, 2}},
                             1, 3);
  EXPECT_NEAR(volume_on_grid(voxels), 8000 - (288 * pi), 2);
  EXPECT_NEAR(area_on_grid(voxels), 2400 + (144 * pi), 3);
  EXPECT_NEAR(volume_on_grid(voxels, 2), 288 * pi, 2);
  expect_consistent(voxels);
}

TEST(Voxelise, KeepsBothSidesOfAWallThinnerThanACell) {
  const Solid foil{slab(frame_at(0.2, 0.5), {8, 8, 0.05})};
  const Voxels voxels = voxelise({&foil, 1}, cubes(1, {-13, -13, -4.3}, {26, 26, 9}));
  EXPECT_NEAR(volume_on_grid(voxels) / 25.6, 1, 0.02);
  EXPECT_NEAR(area_on_grid(voxels) / 518.4, 1, 0.02);
}

TEST(Survey, FindsThinWallsButNotEdges) {
  const std::vector<Solid> finned{{Box{{0, 0, 0}, {0.02, 0.02, 0.02}}},
                                  {Box{{0.02, 0, 0}, {0.04, 0.02, 0.001}}}};
  const auto thin = thin_walls(survey(finned), 0.001);
  ASSERT_TRUE(thin);
  EXPECT_NEAR(thin->thinnest, 0.001, 1e-6);
  EXPECT_NEAR(thin->surface_share, 0.25, 0.02);
  EXPECT_GT(thin->place[0], 0.02);
  const std::vector<Solid> rod{{Cylinder{{0, 0, 0}, {0.01, 0.02, 0.03}, 0.005}}};
  EXPECT_FALSE(thin_walls(survey(rod), 0.001));
  EXPECT_TRUE(in_casting(finned, {0.03, 0.01, 0.0005}));
  EXPECT_FALSE(in_casting(finned, {0.03, 0.01, 0.002}));
}

TEST(GridLayout, EndsAtTheWallAndRefusesWhatCannotFit) {
  const std::vector<Solid> block{{Box{{0, 0, 0}, {0.04, 0.04, 0.04}}}};
  const Grid grid = lay_grid(block, 0.001, 0.03);
  EXPECT_NEAR(grid.edges[0].front(), -0.03, 1e-12);
  EXPECT_NEAR(grid.edges[2].back(), 0.07, 1e-12);
  EXPECT_LT(grid.count(0), 70);
  EXPECT_THAT([&] { std::ignore = lay_grid(block, 1e-5, 0.03); },
              ThrowsMessage<InputError>(HasSubstr("Use cell_mm")));
}

TEST(MeshCheck, CountsOpenEdges) {
  Mesh mesh = slab(frame_at(0.3, 0.4), {1, 2, 3});
  EXPECT_NO_THROW(require_closed(mesh, "part.stl"));
  mesh.triangles.pop_back();
  EXPECT_THAT([&] { require_closed(mesh, "part.stl"); },
              ThrowsMessage<InputError>(HasSubstr("3 open edges")));
}

}  // namespace
}  // namespace remelt::cast
