#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/table.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/records.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {

/// In the fault of a number that needs a unit.
inline constexpr std::string_view lacks_unit = "has no unit";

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
    std::map<std::size_t, Qualifier> qualifiers;  ///< by row
    std::vector<std::size_t> remainders;          ///< the rows that say "Bal."
    std::vector<std::string> notes;
    const Unit* unit = nullptr;  ///< that the cells were read in
    bool unit_assumed = false;
  };

  /// Lots of scrap may have a range for a content, and their n.d. may mean "not determined".
  NumberColumn(const Meaning& meaning, std::size_t rows, bool of_lots = false);

  /// Reads the next row's cell, which must stay in place until finish. A number that a workbook
  /// stored has a decimal point, and says nothing of the marks in the other cells.
  void add(std::string_view cell, bool stored = false);

  [[nodiscard]] Marks marks() const { return marks_; }

  /// Settles cells such as 1,234 by this column's marks, or if it shows none by the file's.
  [[nodiscard]] Outcome finish(Marks file);

 private:
  struct Cell {
    std::size_t row;
    std::string_view text;
    bool stored = false;
  };
  enum class Word : unsigned char { blank, remainder, undetected, undetermined, other };
  struct Counts {
    std::size_t below = 0, undetected = 0, undetermined = 0, ranges = 0, spreads = 0, flagged = 0;
  };

  void read(const Cell& cell);
  void read_expression(const Cell& cell);
  [[nodiscard]] Word word_in(std::string_view text) const;
  void read_word(const Cell& cell, Word word);
  void keep(const Cell& cell, Expression::Form form, double first, double second);
  /// In our unit; nothing if the cell is refused, or must wait for the marks.
  std::optional<double> value_of(const Cell& cell, const ShortNumber& number,
                                 std::string_view own_unit = {});
  std::optional<double> settled(const Cell& cell, const ShortNumber& number, const Unit& unit);
  void refuse(const Cell& cell, std::string_view why);
  void note_mark(char mark);
  void write_notes();

  const KnownColumn* column_;
  const Unit* stated_;  ///< by the header, or nullptr
  bool of_lots_;
  Outcome outcome_;
  Marks marks_;
  bool finishing_ = false;
  std::vector<Cell> waiting_;
  std::string_view grouped_;  ///< a cell that was read as thousands
  std::string currency_;
  std::vector<const Unit*> converted_;
  Counts counts_;
  std::string_view last_text_;  ///< of the last cell that was no short number
  std::optional<Expression> last_expression_;
  Word last_word_ = Word::other;
};

}  // namespace remelt::io
