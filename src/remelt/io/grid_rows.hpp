#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "remelt/io/grid.hpp"
#include "remelt/io/number_text.hpp"

namespace remelt::io {

template <class Test>
[[nodiscard]] std::size_t count_cells(const Grid& grid, std::size_t row, Test test) {
  std::size_t count = 0;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    const std::string_view cell = grid.at(row, column);
    if (!cell.empty() && test(cell)) ++count;
  }
  return count;
}

[[nodiscard]] inline std::size_t filled_cells(const Grid& grid, std::size_t row) {
  return count_cells(grid, row, [](std::string_view) { return true; });
}

[[nodiscard]] inline std::size_t number_cells(const Grid& grid, std::size_t row) {
  return count_cells(grid, row, [](std::string_view cell) {
    const auto number = scan_number(cell);
    return number && number->unit.empty();
  });
}

/// The row's width without the empty cells at its end.
[[nodiscard]] inline std::size_t filled_width(const Grid& grid, std::size_t row) {
  std::size_t width = grid.width(row);
  while (width > 0 && grid.at(row, width - 1).empty()) --width;
  return width;
}

inline void begin_row(Grid& grid, std::uint32_t line) {
  grid.rows.push_back({{static_cast<std::uint32_t>(grid.cells.size()), 0}, line});
}

/// Adds a text to the grid's own, for a cell to refer to.
[[nodiscard]] inline Grid::Span stored(Grid& grid, std::string_view text) {
  const Grid::Span span{static_cast<std::uint32_t>(grid.text.size()),
                        static_cast<std::uint32_t>(text.size())};
  grid.text += text;
  return span;
}

/// Adds a cell to the last row.
inline void append_cell(Grid& grid, std::string_view text) {
  grid.cells.push_back(stored(grid, text));
  ++grid.rows.back().cells.size;
}

}  // namespace remelt::io
