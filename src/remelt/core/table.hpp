#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace remelt {

/// A column of text, stored end to end.
class TextCells {
 public:
  TextCells() = default;
  explicit TextCells(std::span<const std::string> cells);

  void push_back(std::string_view cell) {
    bytes_.append(cell);
    ends_.push_back(bytes_.size());
  }
  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  [[nodiscard]] std::string_view operator[](std::size_t row) const {
    const std::size_t begin = row == 0 ? 0 : ends_[row - 1];
    return std::string_view(bytes_).substr(begin, ends_[row] - begin);
  }
  bool operator==(const TextCells&) const = default;

 private:
  std::string bytes_;
  std::vector<std::size_t> ends_;
};

/// How many digits of a number are written.
struct Digits {
  enum class Kind : unsigned char { all, decimals, significant };
  Kind kind = Kind::all;  ///< all: the shortest text that reads back as the same number
  int count = 0;

  [[nodiscard]] static constexpr Digits decimals(int count) { return {Kind::decimals, count}; }
  [[nodiscard]] static constexpr Digits significant(int count) {
    return {Kind::significant, count};
  }
};

/// A column of numbers; an empty cell is no_value.
struct NumberCells {
  std::vector<double> values;
  Digits digits;
  /// Cells that held something else, by row. They are written back as they came.
  std::map<std::size_t, std::string> unreadable;

  [[nodiscard]] std::size_t size() const { return values.size(); }
};

struct Column {
  std::string name;
  std::variant<TextCells, NumberCells> cells;
};

/// Named columns of equal length.
class Table {
 public:
  /// Appends a column. One of the same name is replaced where it stands.
  void set(Column column);
  void set_text(std::string name, std::span<const std::string> cells);
  void set_numbers(std::string name, std::vector<double> values, Digits digits = {});

  [[nodiscard]] std::size_t rows() const;
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] const Column* find(std::string_view name) const;

  /// The column's cells, or nullptr if there is no column of that name and kind.
  [[nodiscard]] const TextCells* text(std::string_view name) const;
  [[nodiscard]] const NumberCells* numbers(std::string_view name) const;

  /// These rows, in this order; a row may be taken more than once.
  [[nodiscard]] Table take(std::span<const std::size_t> rows) const;

 private:
  std::vector<Column> columns_;
};

/// Builds a table row by row; a column is declared by its first cell.
class TableBuilder {
 public:
  TableBuilder& text(std::string_view column, std::string_view cell);
  TableBuilder& number(std::string_view column, double value, Digits digits = {});
  [[nodiscard]] Table finish();

 private:
  template <class Cells>
  Cells& cells(std::string_view name);

  std::vector<Column> columns_;
};

}  // namespace remelt
