#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace remelt::learn {

/// The cross-validation fold of each row, given its group. No group is split, and the folds hold
/// nearly equal numbers of rows. They are numbered from 0 and none is empty: with fewer groups than
/// `fold_count`, each group is a fold.
[[nodiscard]] std::vector<std::size_t> grouped_folds(std::span<const std::size_t> groups,
                                                     std::size_t fold_count);

/// A number from 0 for each name, in the names' order, so that the order of rows does not matter.
[[nodiscard]] std::vector<std::size_t> numbered(std::span<const std::string_view> names);

}  // namespace remelt::learn
