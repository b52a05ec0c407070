#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "die_case.hpp"
#include "meshes.hpp"
#include "remelt/cast/mesh_check.hpp"
#include "remelt/cast/scene.hpp"
#include "remelt/cast/survey.hpp"

namespace remelt::cast::geometry {
namespace {

using Solids = std::vector<Solid>;

/// One mesh of several boxes, with all triangles turning the same way.
Mesh boxes(std::initializer_list<Box> all) {
  Mesh mesh;
  for (const auto& [low, high] : all) {
    for (auto triangle : slab(frame_at(0, 0), {1, 1, 1}).triangles) {
      auto& [a, b, c] = triangle;
      if (dot(cross(b - a, c - a), a) < 0) std::swap(b, c);
      for (Vector& corner : triangle) {
        for (std::size_t i = 0; i < 3; ++i) corner[i] = corner[i] < 0 ? low[i] : high[i];
      }
      mesh.triangles.push_back(triangle);
    }
  }
  return mesh;
}

void expect_size(const Voxels& voxels, double volume, double area) {
  EXPECT_NEAR(volume_on_grid(voxels), volume, 1e-4);
  EXPECT_NEAR(area_on_grid(voxels), area, 1e-4);
}

TEST(Voxelise, UnitesTheShellsOfAMeshUnlessOneIsACavity) {
  const Box block{{0, 0, 0}, {4, 4, 4}};
  const auto with = [&](const Box& other) { return laid({{boxes({block, other})}}, 1, 3); };
  expect_size(with({{2, 2, 2}, {6, 6, 6}}), 120, 168);  // overlapping
  expect_size(with({{4, 0, 0}, {6, 4, 4}}), 96, 128);   // touching
  expect_size(with({{0, 0, 0}, {6, 2, 4}}), 80, 120);   // overlapping from a common edge
  expect_size(with({{0, 0, 0}, {4, 4, 6}}), 96, 128);   // and from a common face
  expect_size(with(block), 64, 96);
  expect_size(with({{1, 1, 1}, {3, 3, 3}}), 56, 120);
}

TEST(Voxelise, DoesNotDependOnHowTheTrianglesTurn) {
  const Box block{{0, 0, 0}, {4, 4, 4}};
  const Box taller{{0, 0, 0}, {4, 4, 6}};
  struct Case {
    Mesh mesh;
    double volume;
    double area;
  };
  std::vector<Case> cases{{boxes({block, {{2, 2, 2}, {6, 6, 6}}}), 120, 168},
                          {boxes({block, {{4, 0, 0}, {6, 4, 4}}}), 96, 128},
                          {boxes({block, {{0, 0, 0}, {6, 2, 4}}}), 80, 120},
                          {boxes({block, taller}), 96, 128},
                          {boxes({block, block}), 64, 96},
                          {boxes({block, taller, {{0, 0, 0}, {5, 4, 4}}}), 112, 144},
                          {boxes({block, taller, {{1, 1, 1}, {3, 3, 3}}}), 88, 152}};
  Case& ring = cases.emplace_back(Mesh{}, 8 * 8, 4 * 32);  // eight cubes round a hole
  for (const double x : {0, 2, 4}) {
    for (const double y : {0, 2, 4}) {
      if (x == 2 && y == 2) continue;
      std::ranges::copy(boxes({{{x, y, 0}, {x + 2, y + 2, 2}}}).triangles,
                        std::back_inserter(ring.mesh.triangles));
    }
  }
  std::mt19937 random(1);
  for (auto& [mesh, volume, area] : cases) {
    for (int trial = 0; trial < 6; ++trial) {
      SCOPED_TRACE(testing::Message() << "volume " << volume << ", trial " << trial);
      // First one whole box is inside out, and then any triangles are.
      for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        auto& [a, b, c] = mesh.triangles[i];
        if (trial == 0 ? i < 12 : random() % 2 == 0) std::swap(b, c);
      }
      expect_size(laid({{mesh}}, 1, 3), volume, area);
      std::ranges::shuffle(mesh.triangles, random);
    }
  }
}

TEST(Voxelise, LeavesNoPatchOnTheOutsideOfTheGrid) {
  const Solids solids{{Box{{-99, 0, 0}, {2.3, 4, 99}}}};
  expect_size(voxelise(solids, cubes(1, {0, 0, 0}, {4, 4, 4})), 2.3 * 16, 16);
}

TEST(Voxelise, DoesNotDependOnTheThreadCount) {
  Solids solids;
  for (int i = 0; i < 12; ++i) {
    const auto body = static_cast<BodyIndex>(i % 4);
    const auto frame = frame_at(0.4 * i, 0.7 * i);
    solids.push_back({Cylinder{9 * frame[0], 9 * frame[1], 0.3 * (i + 1)}, body});
    solids.push_back({slab(frame, {6 - (0.4 * i), 3, 1}), body});
  }
  const Grid grid = cubes(1, {-8, -8, -8}, {16, 16, 16});
  const Voxels many = voxelise(solids, grid);
  Voxels one;
  with_threads(1, [&] { one = voxelise(solids, grid); });
  EXPECT_EQ(one.bodies, many.bodies);
  EXPECT_TRUE(std::ranges::equal(one.pieces, many.pieces, {}, &Piece::volume, &Piece::volume));
  EXPECT_TRUE(std::ranges::equal(one.patches, many.patches, {}, &Patch::centre, &Patch::centre));
}

TEST(Tracer, DoesNotLeakThroughCornersAndEdges) {
  Mesh octahedron;
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      for (const double z : {-1, 1}) {
        octahedron.triangles.push_back({{{x, 0, 0}, {0, y, 0}, {0, 0, z}}});
      }
    }
  }
  const Scene scene(Solids{{octahedron}});
  Tracer tracer(scene, 0);
  for (const double x : {0.0, 0.25, -0.5}) {
    const auto crossings = tracer.trace({{x, 0, 0}, along(2)});
    ASSERT_EQ(crossings.size(), 2);
    EXPECT_DOUBLE_EQ(crossings[1].position, 1 - std::abs(x));
  }
}

TEST(Survey, CastingHoldsItsSurfaceButNotItsCore) {
  const Solids solids{{boxes({{{0, 0, 0}, {4, 4, 4}}})}, {Sphere{{2, 2, 2}, 1}, 2}};
  for (const Vector& point : {Vector{0, 0, 0}, {4, 0, 4}, {2, 2, 4}, {2, 2, 3}}) {
    EXPECT_TRUE(in_casting(solids, point));
  }
  EXPECT_FALSE(in_casting(solids, {2, 2, 2}));
  EXPECT_FALSE(in_casting(solids, {2, 2, 4.001}));
}

TEST(MeshCheck, AcceptsRoundingAndStrayNeedles) {
  Mesh mesh = slab(frame_at(0.3, 0.4), {1, 2, 3});
  mesh.triangles[0][0][0] += 2e-7;
  mesh.triangles.push_back({{{0, 0, 0}, {0.1, 0, 0}, {0.2, 0, 0}}});
  EXPECT_NO_THROW(require_closed(mesh, "part.stl"));
  EXPECT_NEAR(survey(Solids{{mesh}}).volume, 48, 0.01);
}

}  // namespace
}  // namespace remelt::cast::geometry
