#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

struct HeaderRow {
  std::size_t row = 0;
  std::size_t known = 0;  ///< how many of its cells we know, or the options name
  /// The names run down this column instead, and known counts those; or npos.
  std::size_t column = std::string::npos;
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

/// The rows that head a table: its names, with groups above them and units below.
struct HeaderBlock {
  std::size_t first = 0;
  std::size_t names = 0;
  std::size_t end = 0;  ///< the first row below
  std::vector<Heading> headings;
};

[[nodiscard]] HeaderBlock read_header(const Grid& grid, std::size_t row,
                                      const ReadOptions& options);

/// Whether a header of several rows has Si and Mg, so that a "Temp" and "Time" in it are no log's.
[[nodiscard]] bool has_stacked_analyses(const Grid& grid, const ReadOptions& options);

}  // namespace remelt::io
