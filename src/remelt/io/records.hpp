#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "remelt/core/table.hpp"
#include "remelt/io/grid.hpp"

namespace remelt::io {

struct ReadOptions {
  /// Their header and our column.
  std::vector<std::pair<std::string, std::string>> renamed;
  /// A column and its value for every row.
  std::vector<std::pair<std::string, std::string>> constants;
  /// A workbook's sheet, by name or number. If empty, the one that holds a table.
  std::string sheet;
  /// Keeps every row as it stands: no burns are averaged, and no control sample is left out.
  bool every_row = false;
};

/// What an element's cell says beyond its value [wt%].
struct Qualifier {
  enum class Kind : unsigned char {
    below,   ///< <0.001: the value is half the amount
    above,   ///< >1.2: there is no value, and the cell is a fault
    spread,  ///< 0.45 ± 0.02: the amount is one standard deviation
    range    ///< 0.3-0.9: the value is the middle, and the amount half the width
  };
  Kind kind;
  double amount;
};

/// How one header of the file was understood.
struct HeaderReading {
  std::string header;  ///< as in the file
  std::string column;  ///< its name in the table; empty if it was dropped
  std::string unit;    ///< that its numbers were read in; empty for text
  bool known = false;  ///< whether the column is one of ours
  bool unit_assumed = false;
};

/// Why one cell, or with no column a whole row, could not be read.
struct Fault {
  std::string column;
  std::string message;  ///< names the line, the column and the remedy
};

/// A user's table as understood: known columns under our names and in our units, and every other
/// column as the text that it held.
struct Records {
  std::string source;  ///< the file's name, for messages
  Table table;
  std::vector<std::size_t> lines;  ///< each row's line in the file, from 1
  std::size_t header_line = 1;
  std::multimap<std::size_t, Fault> faults;  ///< by row
  std::vector<std::string> notes;            ///< what was converted, assumed or dropped
  std::vector<HeaderReading> headers;
  /// By column, then by row.
  std::map<std::string, std::map<std::size_t, Qualifier>, std::less<>> qualifiers;
  /// The file has a sample in each column, so lines holds the numbers of its columns.
  bool samples_in_columns = false;

  /// "line 7, column Mg".
  [[nodiscard]] std::string locate(std::size_t row, std::string_view column) const;

  /// Throws InputError naming every one of these columns that the table lacks, and the remedy.
  void require(const std::vector<std::string_view>& columns) const;
};

/// Reads delimited text or a workbook; "-" is standard input. Throws InputError if it has no table.
[[nodiscard]] Records read_records(const std::string& path, const ReadOptions& options = {});

/// The same from a file's bytes.
[[nodiscard]] Records parse_records(std::string_view bytes, std::string source,
                                    const ReadOptions& options = {});

/// The cells of a delimited text file or of a workbook's sheet.
[[nodiscard]] Grid parse_grid(std::string bytes, std::string_view source,
                              const ReadOptions& options = {});

/// The same from a file's cells, whatever its format.
[[nodiscard]] Records interpret(const Grid& grid, std::string source,
                                const ReadOptions& options = {});

}  // namespace remelt::io
