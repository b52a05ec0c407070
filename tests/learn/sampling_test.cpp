#include "remelt/learn/sampling.hpp"

#include <gtest/gtest.h>

#include <array>
#include <set>

#include "remelt/core/error.hpp"

namespace remelt::learn {
namespace {

using Levels = std::vector<std::size_t>;

TEST(SobolLattice, StartsAsTheSequenceDoes) {
  // After the origin: (1/2, 1/2), (3/4, 1/4), (1/4, 3/4), (3/8, 3/8), (7/8, 7/8).
  EXPECT_EQ(sobol_lattice(Levels{8, 8}, 5),
            (std::vector<Levels>{{4, 4}, {6, 2}, {2, 6}, {3, 3}, {7, 7}}));
}

TEST(SobolLattice, FillsTheLatticeOnceAndNoMore) {
  const auto points = sobol_lattice(Levels{3, 5, 2}, 30);
  EXPECT_EQ(std::set(points.begin(), points.end()).size(), 30);
  EXPECT_THROW((void)sobol_lattice(Levels{3, 5, 2}, 31), InputError);
}

TEST(StratifiedSplit, HoldsOutTheShareOfEachStratum) {
  std::mt19937_64 random(1);
  Levels strata(500);
  std::array<double, 4> sizes{};
  for (std::size_t& stratum : strata) ++sizes[stratum = random() % sizes.size()];
  std::set<Levels> tests;
  for (int draw = 0; draw < 20; ++draw) {
    const Split split = stratified_split(strata, 0.2, random);
    ASSERT_EQ(split.test.size(), 100);
    ASSERT_EQ(split.training.size(), 400);
    std::set<std::size_t> rows(split.training.begin(), split.training.end());
    std::array<double, 4> held{};
    for (const std::size_t row : split.test) {
      EXPECT_TRUE(rows.insert(row).second);
      ++held[strata[row]];
    }
    for (std::size_t i = 0; i < held.size(); ++i) EXPECT_NEAR(held[i], 0.2 * sizes[i], 1);
    tests.insert(split.test);
  }
  EXPECT_EQ(tests.size(), 20);
}

}  // namespace
}  // namespace remelt::learn
