#include "remelt/io/xlsx_merges.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/xlsx_address.hpp"

namespace remelt::io::xlsx {
namespace {

/// Rows and columns of the grid; bottom and right are past the end.
struct Block {
  std::size_t top, bottom, left, right;
};

/// Nothing if the range, as in A2:A4, holds no value.
std::optional<Block> block_of(std::string_view range, const Grid& grid,
                              std::span<const std::uint32_t> columns) {
  const Address first = parse_address(range);
  const Address last = parse_address(range.substr(range.find(':') + 1));
  const auto row = [&](std::uint32_t line) -> std::size_t {
    return std::ranges::lower_bound(grid.rows, line, {}, &Grid::Row::line) - grid.rows.begin();
  };
  const auto column = [&](std::uint32_t number) -> std::size_t {
    return std::ranges::lower_bound(columns, number) - columns.begin();
  };
  const Block block{row(first.row), row(last.row + 1), column(first.column),
                    column(last.column + 1)};
  if (block.top >= block.bottom || block.left >= block.right ||
      grid.at(block.top, block.left).empty()) {
    return std::nullopt;
  }
  return block;
}

bool is_title(const Block& block, const Grid& grid) {
  if (block.left > 0) return false;
  for (std::size_t column = 1; column < grid.width(block.top); ++column) {
    if (!grid.at(block.top, column).empty()) return false;
  }
  return true;
}

void fill(Grid& grid, const Block& block, Grid::Span text, bool is_number) {
  for (std::size_t row = block.top; row < block.bottom; ++row) {
    for (std::size_t column = block.left; column < block.right; ++column) {
      grid.cells[grid.rows[row].cells.begin + column] = text;
      grid.stored_numbers[grid.rows[row].cells.begin + column] = is_number;
    }
  }
}

}  // namespace

void spread_merged_cells(Grid& grid, std::span<const std::uint32_t> columns, pugi::xml_node merges,
                         const ReadOptions& options, const Package& package) {
  std::vector<Block> blocks;
  std::size_t covered = 0;
  std::size_t text_bytes = grid.text.size();
  for (const pugi::xml_node merge : merges) {
    std::optional<Block> block = block_of(merge.attribute("ref").value(), grid, columns);
    if (!block) continue;
    const std::size_t area = (block->bottom - block->top) * (block->right - block->left);
    covered += area;
    if (covered > 2 * grid.cells.size()) package.damaged("its merged cells overlap");
    text_bytes += (area - 1) * grid.at(block->top, block->left).size();
    require_cell_text(text_bytes, package.source());
    if (is_title(*block, grid)) block->right = 1;
    blocks.push_back(*block);
  }
  if (blocks.empty()) return;
  for (const Block& block : blocks) {
    const std::size_t first = grid.rows[block.top].cells.begin + block.left;
    fill(grid, block, grid.cells[first], grid.stored_numbers[first]);
  }
  // Below the header, a copy of it would be taken for a unit.
  const std::size_t header = find_header(grid, options).row;
  for (const Block& block : blocks) {
    if (block.top > header) continue;
    fill(grid, {header + 1, block.bottom, block.left, block.right}, {}, false);
  }
}

}  // namespace remelt::io::xlsx
