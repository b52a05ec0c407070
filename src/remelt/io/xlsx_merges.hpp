#pragma once

#include <cstdint>
#include <span>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"
#include "remelt/io/xlsx_package.hpp"

namespace remelt::io::xlsx {

/// Repeats a merged cell in every row and column of the grid that it covers. A title is not
/// repeated along its row, nor a header below itself. columns are the grid's in the sheet.
void spread_merged_cells(Grid& grid, std::span<const std::uint32_t> columns, pugi::xml_node merges,
                         const ReadOptions& options, const Package& package);

}  // namespace remelt::io::xlsx
