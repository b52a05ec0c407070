#include "remelt/learn/folds.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "remelt/core/error.hpp"

namespace remelt::learn {
namespace {

using Indices = std::vector<std::size_t>;

TEST(Folds, KeepGroupsWholeAndBalanceRows) {
  std::mt19937 random(1);
  Indices groups(2000);
  for (auto& group : groups) group = 1000 * (random() % 10) * (1 + random() % 30);
  const auto folds = grouped_folds(groups, 5);
  std::map<std::size_t, std::size_t> fold_of;
  Indices sizes(5);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    EXPECT_EQ(fold_of.try_emplace(groups[i], folds[i]).first->second, folds[i]);
    ++sizes.at(folds[i]);
  }
  EXPECT_LE(std::ranges::max(sizes) - std::ranges::min(sizes), 10U);

  std::ranges::reverse(groups);
  EXPECT_EQ(grouped_folds(groups, 5), Indices(folds.rbegin(), folds.rend()));
}

TEST(Folds, GiveFewGroupsOneEach) {
  EXPECT_EQ(grouped_folds(Indices{7, 3, 7, 9}, 5), (Indices{0, 1, 0, 2}));
  EXPECT_TRUE(grouped_folds({}, 5).empty());
  EXPECT_THROW((void)grouped_folds(Indices{1}, 0), InputError);
}

}  // namespace
}  // namespace remelt::learn
