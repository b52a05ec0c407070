#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/records.hpp"

/// How a join compares columns and cells.
namespace remelt::io {

/// A cell of text, trimmed; empty if it says "no value".
[[nodiscard]] std::string_view name_at(const Column& names, std::size_t row);

/// A table's heat column or, failing that, its specimen column; nullptr with neither.
[[nodiscard]] const Column* heat_column(const Records& records);

/// The columns by which two tables are matched.
struct Keys {
  const Column* ours;
  const Column* theirs;
};

/// The specimen columns, if both tables have one and some specimen is in both.
[[nodiscard]] std::optional<Keys> shared_specimens(const Table& ours, const Table& theirs);

[[nodiscard]] bool has_strength(const Records& records);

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

}  // namespace remelt::io
