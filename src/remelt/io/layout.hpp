#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

struct HeaderRow {
  std::size_t row = 0;
  std::size_t known = 0;  ///< how many of its cells we know, or the options name
};

/// The row near the top that matches the vocabulary best; failing that, the first full one.
[[nodiscard]] HeaderRow find_header(const Grid& grid, const ReadOptions& options);

/// Whether a header is the one that an option names.
[[nodiscard]] bool same_header(std::string_view header, std::string_view named);

/// What stands above one column.
struct Heading {
  std::string text;
  std::string unit;        ///< from a row of units
  std::string group_unit;  ///< from a header over several columns, as in "Traces (ppm)"
};

/// Where the table stands in a grid.
struct Layout {
  std::size_t header = 0;
  std::optional<std::size_t> units;
  std::vector<std::size_t> rows;  ///< those that hold data
  std::size_t columns = 0;        ///< without the empty ones at the end
  std::vector<Heading> headings;
};

/// Finds the table in a grid of at least one row. Fills in the records' lines, the faults of whole
/// rows, and notes on the rows that are left out.
[[nodiscard]] Layout find_layout(const Grid& grid, const ReadOptions& options, Records& records);

}  // namespace remelt::io
