#include "remelt/jobs/shift_split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <string_view>

#include "remelt/core/error.hpp"

namespace remelt::jobs::shift {
namespace {

using Tests = std::span<const model::TensileTest>;

// The paper's counts of rows, which are scaled to other data.
constexpr double paper_rows = 2895;
constexpr double paper_training = 2319;
constexpr double paper_entry = 1267;
constexpr double paper_early = 567;
constexpr std::size_t first_size = 50;
constexpr std::array<double, 6> sizes_to_entry{100, 217, 392, paper_early, 917, paper_entry};
constexpr std::array<double, 5> sizes_after_entry{1317, 1442, 1617, 1967, paper_training};

constexpr std::size_t least_rows = 100;
constexpr std::size_t least_size = 10;
/// Training rows before the 6060 alloys enter, and of those alloys.
constexpr std::size_t least_other = 40;
constexpr std::size_t least_6060 = 10;

std::size_t scaled(double share, std::size_t count) {
  return static_cast<std::size_t>(std::lround(share * static_cast<double>(count)));
}

/// 0 to count - 1 in a random order that, unlike std::shuffle's, is the same on every platform.
std::vector<std::size_t> shuffled(std::size_t count, std::mt19937_64& random) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random() % i]);
  return order;
}

std::size_t count_6060(Tests tests, const std::vector<std::size_t>& rows) {
  return std::ranges::count_if(rows, [&](std::size_t row) { return is_6060(tests[row]); });
}

void require_both_families(Tests tests, const Split& split) {
  const std::size_t trained = count_6060(tests, split.training);
  const std::size_t others = split.training.size() - trained;
  if (trained < least_6060 || others < least_other) {
    throw InputError(fmt::format(
        "the shift needs {} training tests of 6060 alloys (Mg and Si both below 0.6 wt%) and {} of "
        "other alloys, but there are {} and {}: add tests, or use `remelt evaluate`",
        least_6060, least_other, trained, others));
  }
  const std::size_t tested = count_6060(tests, split.test);
  if (tested == 0 || tested == split.test.size()) {
    throw InputError(fmt::format("the test set drew no {} alloy: add tests, or try another --seed",
                                 tested == 0 ? "6060" : "other"));
  }
}

/// Fills the first rows with other alloys, keeps the rest shuffled, and chooses the sizes.
Split with_late_6060(Tests tests, Split split) {
  require_both_families(tests, split);
  const std::size_t wanted = scaled(paper_entry / paper_rows, tests.size());
  std::vector<std::size_t> early;
  std::vector<std::size_t> late;
  for (const std::size_t row : split.training) {
    (early.size() < wanted && !is_6060(tests[row]) ? early : late).push_back(row);
  }
  split.entry = early.size();
  split.training = std::move(early);
  split.training.insert(split.training.end(), late.begin(), late.end());

  const auto before_entry = [&](double size) {
    return std::max(least_size, scaled(size / paper_entry, split.entry));
  };
  split.table_sizes = {std::min(first_size, before_entry(first_size)), before_entry(paper_early),
                       split.entry, split.training.size()};
  split.sizes = {split.table_sizes.front()};
  for (const double size : sizes_to_entry) split.sizes.push_back(before_entry(size));
  for (const double size : sizes_after_entry) {
    split.sizes.push_back(
        split.entry + scaled((size - paper_entry) / (paper_training - paper_entry), late.size()));
  }
  split.sizes.erase(std::ranges::unique(split.sizes).begin(), split.sizes.end());
  return split;
}

}  // namespace

Split split_rows(Tests tests, std::uint64_t seed) {
  if (tests.size() < least_rows) {
    throw InputError(fmt::format(
        "the shift needs {} tests or more, but there are {}: for fewer, use `remelt evaluate`",
        least_rows, tests.size()));
  }
  std::mt19937_64 random(seed);
  const std::vector<std::size_t> order = shuffled(tests.size(), random);
  const auto held_out = order.begin() + scaled(paper_training / paper_rows, tests.size());
  const auto tested = held_out + ((order.end() - held_out) / 2);
  return with_late_6060(tests,
                        {{order.begin(), held_out}, {held_out, tested}, {tested, order.end()}});
}

Split split_alloys(Tests tests, std::uint64_t seed) {
  std::map<std::string_view, bool> family_of;  // A group goes by its first test.
  for (const model::TensileTest& test : tests) family_of.try_emplace(test.group, is_6060(test));
  std::mt19937_64 random(seed);
  Split split;
  std::map<std::string_view, std::vector<std::size_t>*> part_of;
  for (const bool lean : {true, false}) {
    std::vector<std::string_view> groups;
    for (const auto& [group, family] : family_of) {
      if (family == lean) groups.push_back(group);
    }
    if (groups.size() < 3) {
      throw InputError(fmt::format("it needs 3 groups of {} alloys, but there are {}",
                                   lean ? "6060" : "other", groups.size()));
    }
    const std::size_t tenth = std::max<std::size_t>(1, scaled(0.1, groups.size()));
    const std::vector<std::size_t> order = shuffled(groups.size(), random);
    for (std::size_t i = 0; i < order.size(); ++i) {
      std::vector<std::size_t>& held_out = i < tenth ? split.test : split.validation;
      part_of[groups[order[i]]] = i < 2 * tenth ? &held_out : &split.training;
    }
  }
  for (const std::size_t row : shuffled(tests.size(), random)) {
    part_of[tests[row].group]->push_back(row);
  }
  return with_late_6060(tests, std::move(split));
}

}  // namespace remelt::jobs::shift
