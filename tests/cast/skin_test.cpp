#include "remelt/cast/skin.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace remelt::cast {
namespace {

/// A hollow ball in cells of 1, whose value is the distance from its centre.
Blocks hollow_ball(double inner, double outer) {
  const auto count = static_cast<std::size_t>(2 * outer) + 3;
  const double first = -outer - 0.8;
  Blocks blocks{{first, first, first}, {1, 1, 1}, {count, count, count}};
  blocks.allocate(1);
  for (std::size_t cell = 0; cell < blocks.metal.size(); ++cell) {
    const auto [i, j, k] = blocks.place(cell);
    const auto along = [&](std::size_t index) { return first + static_cast<double>(index); };
    const double radius = std::hypot(along(i), along(j), along(k));
    const auto within = [&](double edge) { return std::clamp(edge - radius + 0.5, 0.0, 1.0); };
    blocks.metal[cell] = static_cast<float>(within(outer) - within(inner));
    blocks.values[0][cell] = static_cast<float>(radius);
  }
  return blocks;
}

double volume_of(const Skin& skin) {
  double volume = 0;
  for (const auto [i, j, k] : skin.faces) {
    for (std::size_t x = 0; x < 3; ++x) {
      const std::size_t y = (x + 1) % 3;
      const std::size_t z = (x + 2) % 3;
      volume += skin.corners[i][x] * ((skin.corners[j][y] * skin.corners[k][z]) -
                                      (skin.corners[j][z] * skin.corners[k][y]));
    }
  }
  return volume / 6;
}

/// Every edge is run as often one way as the other.
bool is_closed(const Skin& skin) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> turns;
  for (const auto& face : skin.faces) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t next = face[(i + 1) % 3];
      turns[std::minmax(face[i], next)] += face[i] < next ? 1 : -1;
    }
  }
  return std::ranges::all_of(turns, [](const auto& edge) { return edge.second == 0; });
}

double ball_volume(double radius) { return 4 * std::numbers::pi / 3 * std::pow(radius, 3); }

TEST(Skin, LiesOnABallAndTakesTheValuesUnderIt) {
  const Skin skin = skin_of(hollow_ball(-1, 12), 100'000);
  EXPECT_TRUE(is_closed(skin));
  EXPECT_NEAR(volume_of(skin) / ball_volume(12), 1, 0.02);
  for (std::size_t i = 0; i < skin.corners.size(); ++i) {
    const auto [x, y, z] = skin.corners[i];
    ASSERT_NEAR(std::hypot(x, y, z), 12, 0.25);
    ASSERT_NEAR(skin.values[0][i], 11.5, 0.5);
  }
}

TEST(Skin, KeepsAWallMuchThinnerThanItsFaces) {
  const Blocks blocks = hollow_ball(38, 40);
  const Skin skin = skin_of(blocks, 5000);
  const Skin whole = skin_of(blocks, 1'000'000);
  const double volume = ball_volume(40) - ball_volume(38);
  ASSERT_GT(whole.faces.size(), 100'000);
  EXPECT_NEAR(volume_of(whole) / volume, 1, 0.02);
  EXPECT_LE(skin.faces.size(), 5000);
  EXPECT_TRUE(is_closed(skin));
  EXPECT_NEAR(volume_of(skin) / volume, 1, 0.1);  // a fifth of a cell in thickness
}

TEST(Skin, ShowsAWallThatHalfFillsNoCell) {
  Blocks plate{{}, {1, 1, 1}, {20, 20, 2}};
  plate.allocate(0);
  std::ranges::fill(plate.metal, 0.3F);
  const Skin skin = skin_of(plate, 100'000);
  EXPECT_TRUE(is_closed(skin));
  EXPECT_GT(volume_of(skin), 0.5 * (20 * 20 * 0.6));
}

}  // namespace
}  // namespace remelt::cast
