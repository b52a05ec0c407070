#include "remelt/jobs/block_pictures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "remelt/jobs/scattered_places.hpp"

namespace remelt::jobs {
namespace {

const std::vector<double>& values(const std::vector<Section>& pictures, std::string_view key,
                                  std::string_view column) {
  return std::ranges::find(pictures, key, &Section::key)->table.numbers(column)->values;
}

/// A plate, in single precision as files hold it, whose value is its x.
ScatteredPlaces plate(int length, int width) {
  ScatteredPlaces places;
  for (int i = 0; i < length * width * 3; ++i) {
    const int row = i / length;
    const int layer = row / width;
    const float x = 100 + (0.1F * static_cast<float>(i % length));
    places.push_back({{x, 0.2 * (row % width), 0.3 * layer}, 1, x});
  }
  return places;
}

TEST(BlockPictures, AreBoundedAndTrueToPlace) {
  const std::array<Shade, 1> shades{{{"twice", 0, [](double x) { return 2 * x; }}}};
  const auto pictures =
      block_pictures(on_lattice(plate(300, 200)).value_or(cast::Blocks()), shades);
  EXPECT_LE(values(pictures, "faces", "i").size(), most_faces);
  EXPECT_NEAR(std::ranges::max(values(pictures, "corners", "x")), 129.95, 0.01);  // of cells of 0.1
  EXPECT_NEAR(std::ranges::min(values(pictures, "corners", "z")), -0.15, 1e-3);
  const auto slices = [&](std::string_view column) { return values(pictures, "slices", column); };
  EXPECT_NEAR(slices("at").front(), 129.9, 1e-3);  // through the greatest value
  EXPECT_LE(std::ranges::max(slices("pixels")), most_slice_pixels);
  ASSERT_EQ(slices("axis").back(), 2);
  const double x =
      slices("u0").back() + (slices("du").back() * values(pictures, "pixels", "u").back());
  EXPECT_NEAR(values(pictures, "pixels", "twice").back(), 2 * x, 1e-3);
}

TEST(ScatteredPlaces, OffALatticeAreThinnedButKeepTheGreatest) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> any;
  ScatteredPlaces places(5000);
  for (ScatteredPlace& place : places)
    place = {{any(random), any(random), any(random)}, 1, any(random)};
  EXPECT_FALSE(on_lattice(places));
  const ScatteredPlaces kept = thinned(places, 500);
  EXPECT_LE(kept.size(), 500);
  EXPECT_GT(kept.size(), 100);
  EXPECT_EQ(kept.front().at, std::ranges::max(places, {}, &ScatteredPlace::value).at);
}

TEST(ScatteredPlaces, ThatDoNotTouchMakeNoSolid) {
  EXPECT_FALSE(on_lattice({{{0, 0, 0}, 1, 1}}));
  EXPECT_FALSE(on_lattice({{{0, 0, 0}, 1, 1}, {{1, 1, 1}, 1, 2}}));
}

}  // namespace
}  // namespace remelt::jobs
