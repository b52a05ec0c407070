#include "remelt/io/transpose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include "remelt/core/error.hpp"
#include "remelt/io/data_rows.hpp"
#include "remelt/io/grid_rows.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/spectral_lines.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

bool names_quantity(std::string_view cell) { return quantity_named(cell) != nullptr; }

bool names_heat(std::string_view cell) {
  const KnownColumn* column = meaning_of(cell).column;
  return column != nullptr && column->name == "heat";
}

/// The rows that hold a value for the samples; the others are titles and remarks.
std::vector<std::size_t> table_rows(const Grid& grid, std::size_t names, Records& records) {
  std::size_t first_quantity = 0;
  while (first_quantity + 1 < grid.rows.size() && !names_quantity(grid.at(first_quantity, names))) {
    ++first_quantity;
  }
  const std::size_t width = filled_width(grid, first_quantity);
  std::vector<std::size_t> rows, titles;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    const bool is_full = filled_width(grid, row) >= std::min(width, names + 3) ||
                         (row > first_quantity && filled_width(grid, row) > names + 1);
    (is_full || is_known_header(grid.at(row, names)) ? rows : titles).push_back(row);
  }
  note_left_out(grid, titles, "a title or a remark", records);
  return rows;
}

void check_lines(const Grid& grid, const std::vector<std::size_t>& rows, std::size_t names,
                 const Records& records) {
  std::vector<std::size_t> quantities = rows;
  std::erase_if(quantities, [&](std::size_t row) { return !names_quantity(grid.at(row, names)); });
  std::set<std::string_view> seen;
  for (const std::size_t row : quantities) {
    if (!seen.insert(grid.at(row, names)).second) {
      throw InputError(fmt::format(
          "{}, line {}: {} is there a second time; give each sample one row or one column, and "
          "name each quantity once",
          records.source, grid.rows[row].line, cite(grid.at(row, names))));
    }
    for (const std::size_t other : {rows.front(), quantities.front()}) {
      const bool is_wider =
          filled_width(grid, row) > grid.width(other) && other == quantities.front();
      if (!is_wider && grid.width(row) >= filled_width(grid, other)) continue;
      throw InputError(fmt::format(
          "{}, line {}: {} fields where line {} has {}, so the values may be under the wrong "
          "samples; give every field, even an empty one, and remove any stray separator",
          records.source, grid.rows[row].line, grid.width(row), grid.rows[other].line,
          grid.width(other)));
    }
  }
}

/// The corner is empty or heads the elements below it, while its row names the samples, or counts
/// the burns of samples that another row names.
void name_corner(Grid& turned) {
  const std::string_view name = count_cells(turned, 0, names_heat) > 0 ? "burn" : "sample";
  for (std::size_t i = 0; i < turned.width(0) && !names_quantity(turned.at(0, i)); ++i) {
    if (!turned.at(0, i).empty() && !is_one_of(Words::corner_headers, turned.at(0, i))) continue;
    turned.cells[i] = stored(turned, name);
    return;
  }
}

}  // namespace

Grid transposed(const Grid& grid, std::size_t names, Records& records) {
  const std::vector<std::size_t> rows = table_rows(grid, names, records);
  check_lines(grid, rows, names, records);
  std::size_t width = 0;
  for (const std::size_t row : rows) width = std::max(width, filled_width(grid, row));
  require_cells(width * rows.size(), records.source);

  Grid turned{.text = grid.text, .separator = grid.separator};
  for (std::size_t column = names; column < width; ++column) {
    if (std::ranges::all_of(rows, [&](std::size_t row) { return grid.at(row, column).empty(); })) {
      continue;
    }
    turned.rows.push_back(
        {{static_cast<std::uint32_t>(turned.cells.size()), static_cast<std::uint32_t>(rows.size())},
         static_cast<std::uint32_t>(column + 1)});
    for (const std::size_t row : rows) {
      turned.cells.push_back(column < grid.width(row)
                                 ? grid.cells[grid.rows[row].cells.begin + column]
                                 : Grid::Span{});
      if (!grid.stored_numbers.empty()) {
        turned.stored_numbers.push_back(grid.is_stored_number(row, column));
      }
    }
  }
  name_corner(turned);
  records.samples_in_columns = true;
  records.notes.emplace_back("each column of the file is read as one sample");
  return turned;
}

}  // namespace remelt::io
