#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/units.hpp"
#include "remelt/io/records.hpp"

namespace remelt::model {

/// The values that a column may hold, in the column's own unit.
struct Limits {
  double low;
  double high;
  std::string_view unit;
  std::string_view hint;  ///< the usual cause of a value outside
};

inline constexpr Limits temperature_limits{-50, 600, "C", "give degrees Celsius"};
inline constexpr Limits time_limits{0, 1e6, "h", "give hours"};
inline constexpr Limits strain_limits{0, 0.5, "", "give a fraction, such as 0.02 for 2 %"};

/// A numeric column, which the table may lack.
class NumberColumn {
 public:
  NumberColumn(const io::Records& records, std::string_view name, Limits limits)
      : name_(name), limits_(limits), cells_(records.table.numbers(name)) {}

 private:
  friend class RowReader;
  std::string_view name_;
  Limits limits_;
  const NumberCells* cells_;
};

/// Reads the cells of one row, and gathers all that is wrong with them.
class RowReader {
 public:
  RowReader(const io::Records& records, std::size_t row);

  /// no_value for an empty cell, and for one at fault.
  double optional(const NumberColumn& column);
  /// An empty cell is a fault too.
  double required(const NumberColumn& column);
  void add_fault(std::string_view column, std::string_view problem);

  /// Empty if the row is sound.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  void take_faults_of(std::string_view column);

  const io::Records& records_;
  std::size_t row_;
  std::string fault_;
  bool misaligned_ = false;  ///< its cells may be in the wrong columns, so they are not judged
};

/// Appends a clause to a row's notes.
inline void append_note(std::string& notes, std::string_view note) {
  if (note.empty()) return;
  if (!notes.empty()) notes += "; ";
  notes += note;
}

}  // namespace remelt::model
