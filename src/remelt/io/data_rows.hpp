#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "remelt/io/file_columns.hpp"
#include "remelt/io/grid.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// The rows of a grid under its header.
struct DataRows {
  std::vector<std::size_t> rows;       ///< those that hold data
  std::vector<std::size_t> summaries;  ///< those that summarise them
  /// For each of rows, from a line such as "Heat: 0417" above it; empty if there is no such line.
  std::vector<std::string_view> heats;
  std::size_t columns = 0;  ///< without the empty ones at the end
};

/// Fills in the records' lines, the faults of whole rows, and notes on the rows that are left out.
/// Throws InputError if a second table with other headers follows.
[[nodiscard]] DataRows find_data_rows(const Grid& grid, const HeaderBlock& header,
                                      const FileColumns& columns, Records& records);

/// The value of "Heat: 0417", in one cell or in two; or nothing.
[[nodiscard]] std::string_view heat_in_title(const Grid& grid, std::size_t row);

void note_left_out(const Grid& grid, const std::vector<std::size_t>& rows, std::string_view reason,
                   Records& records);

}  // namespace remelt::io
