#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/join.hpp"

/// The first half of a join: which row belongs to which.
namespace remelt::io {

/// A table's heat column or, failing that, its specimen column; nullptr with neither.
[[nodiscard]] const Column* heat_column(const Records& records);

/// The columns by which two tables are matched.
struct Keys {
  const Column* ours;
  const Column* theirs;
};

/// The columns of a route that both tables have, the most telling first.
[[nodiscard]] std::vector<Keys> shared_routes(const Table& ours, const Table& theirs);

/// What a column of text tells of a heat's route: "load" for Load No., "temper" ... Empty for a
/// column such as Date, in which two tables may well differ.
[[nodiscard]] std::string route_of(const Column& column);

/// A cell as a message shows it; empty if it holds nothing.
[[nodiscard]] std::string cell_text(const Column& column, std::size_t row);

/// Whether two cells say the same, letter case and rounding in the last digits aside.
[[nodiscard]] bool same_cell(const Column& a, std::size_t row_a, const Column& b,
                             std::size_t row_b);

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
