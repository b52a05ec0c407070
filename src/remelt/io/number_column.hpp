#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/table.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {

/// The decimal marks that numbers have shown beyond doubt.
struct Marks {
  bool point = false;
  bool comma = false;

  [[nodiscard]] bool any() const { return point || comma; }
};

/// Turns the cells of a known column into numbers in our unit.
class NumberColumn {
 public:
  struct Outcome {
    NumberCells cells;
    std::map<std::size_t, std::string> problems;  ///< by row: the cell and the remedy
    std::vector<std::string> notes;
  };

  NumberColumn(const Meaning& meaning, std::size_t rows);

  /// Reads the next row's cell, which must stay in place until finish.
  void add(std::string_view cell);

  [[nodiscard]] Marks marks() const { return marks_; }

  /// Settles cells such as 1,234 by this column's marks, or if it shows none by the file's.
  [[nodiscard]] Outcome finish(Marks file);

 private:
  struct Doubt {
    std::size_t row;
    std::string_view cell;
    char mark;
    double if_grouped;
  };

  void refuse(std::size_t row, std::string_view cell, std::string_view why);

  const KnownColumn* column_;
  const Unit* stated_;  ///< by the header, or nullptr
  Outcome outcome_;
  Marks marks_;
  std::vector<Doubt> doubts_;
  std::vector<const Unit*> converted_;
  std::size_t below_limit_ = 0;
  bool assumed_unit_ = false;
};

}  // namespace remelt::io
