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

  /// "line 7, column Mg".
  [[nodiscard]] std::string locate(std::size_t row, std::string_view column) const;

  /// Throws InputError naming every one of these columns that the table lacks, and the remedy.
  void require(const std::vector<std::string_view>& columns) const;
};

/// Reads a delimited text file; "-" is standard input. Throws InputError if it holds no table.
[[nodiscard]] Records read_records(const std::string& path, const ReadOptions& options = {});

/// The same from a file's bytes.
[[nodiscard]] Records parse_records(std::string_view bytes, std::string source,
                                    const ReadOptions& options = {});

/// The same from a file's cells, whatever its format.
[[nodiscard]] Records interpret(const Grid& grid, std::string source,
                                const ReadOptions& options = {});

}  // namespace remelt::io
