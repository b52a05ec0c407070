#pragma once

#include <cstddef>
#include <limits>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"
#include "remelt/io/xlsx_workbook.hpp"

namespace remelt::io::xlsx {

/// The first rows of a sheet that are not empty, all of one width and without empty columns. A
/// row's line is its number in the sheet.
[[nodiscard]] Grid read_sheet(Workbook& workbook, const Sheet& sheet, const ReadOptions& options,
                              std::size_t max_rows = std::numeric_limits<std::size_t>::max());

}  // namespace remelt::io::xlsx
