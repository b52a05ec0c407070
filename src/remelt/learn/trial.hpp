#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/learn/learners.hpp"

namespace remelt::learn {

/// A cross-validation: what each method says of each row when that row's group is held out.
struct Trial {
  Dataset data;
  std::size_t group_count = 0;
  /// The rows of each fold. There are none if there are fewer than two groups.
  std::vector<std::vector<std::size_t>> folds;
  std::vector<std::array<Guess, methods.size()>> guesses;  ///< for each row, if there are folds

  /// Holds out one group at a time if the groups are few, and otherwise a fifth of them.
  [[nodiscard]] static Trial run(Dataset data, const Control& control = {});

  /// The rows of every other fold; of all of them, for a fold that does not exist.
  [[nodiscard]] std::vector<std::size_t> rows_outside(std::size_t fold) const;
  [[nodiscard]] std::vector<std::size_t> all_rows() const { return rows_outside(folds.size()); }
};

}  // namespace remelt::learn
