#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace remelt::io {

/// The rows of a file that are not empty, as cells of text, before any meaning is given to them.
struct Grid {
  /// A stretch of text or of cells. The limits on a file keep both within 32 bits.
  struct Span {
    std::uint32_t begin;
    std::uint32_t size;
  };
  struct Row {
    Span cells;
    std::uint32_t line;  ///< in the file, from 1
  };

  std::string text;
  std::vector<Span> cells;
  std::vector<Row> rows;
  /// By cell, whether a workbook or a data frame stored it as a number: its point is then a
  /// decimal point whatever the other cells show. Empty for a text file.
  std::vector<bool> stored_numbers;
  char separator = ',';
  std::vector<std::string> notes;  ///< on how the cells were taken from the file

  [[nodiscard]] std::size_t width(std::size_t row) const { return rows[row].cells.size; }

  [[nodiscard]] bool is_stored_number(std::size_t row, std::size_t column) const {
    return !stored_numbers.empty() && column < width(row) &&
           stored_numbers[rows[row].cells.begin + column];
  }

  /// Empty past the end of the row.
  [[nodiscard]] std::string_view at(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    const Span cell = cells[rows[row].cells.begin + column];
    return {text.data() + cell.begin, cell.size};
  }
};

}  // namespace remelt::io
