#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "remelt/model/tensile_test.hpp"

/// The hybrid strength paper's experiment: a new family of alloys arrives late in the training.
namespace remelt::jobs::shift {

/// The paper's 6060 category: Mg and Si both below 0.6 wt%.
[[nodiscard]] inline bool is_6060(const model::TensileTest& test) {
  const Composition& alloy = test.described.heat.composition;
  return alloy.mg < 0.6 && alloy.si < 0.6;
}

/// Indices of tests.
struct Split {
  std::vector<std::size_t> training;  ///< in their order of arrival
  std::vector<std::size_t> validation;
  std::vector<std::size_t> test;
  std::size_t entry = 0;           ///< this many training rows come before any of 6060
  std::vector<std::size_t> sizes;  ///< the growing N; entry is one of them
  /// The first size, and those that stand for the 567, 1,267 and 2,319 of the paper's Table 3.
  std::array<std::size_t, 4> table_sizes{};

  [[nodiscard]] bool is_table_size(std::size_t size) const {
    return std::ranges::count(table_sizes, size) > 0;
  }
};

/// Shuffled rows, 80/10/10. Throws InputError if the tests are too few, or of one family only.
[[nodiscard]] Split split_rows(std::span<const model::TensileTest> tests, std::uint64_t seed);

/// The same with whole groups held out: a tenth of each family's for validation, and a tenth for
/// testing. Throws InputError if the groups are too few.
[[nodiscard]] Split split_alloys(std::span<const model::TensileTest> tests, std::uint64_t seed);

}  // namespace remelt::jobs::shift
