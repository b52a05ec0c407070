#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "remelt/io/join.hpp"
#include "remelt/io/join_cells.hpp"

/// The first half of a join: which row belongs to which.
namespace remelt::io {

/// In every note that lists what did not match.
inline constexpr std::string_view unmatched_phrase = "but not in";

struct Partner {
  std::size_t row;
  /// The columns of text, by position, in which the row differs from its duplicates.
  std::vector<std::size_t> unsettled;
};

/// For each leading row, its row in the other table. A row with none gets a
/// fault. Notes what did not match on either side, and what matched only loosely.
[[nodiscard]] std::vector<std::optional<Partner>> find_partners(Records& leading, Keys keys,
                                                                const Records& other,
                                                                const JoinOptions& options);

}  // namespace remelt::io
