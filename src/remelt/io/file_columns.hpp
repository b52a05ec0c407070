#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/io/layout.hpp"
#include "remelt/io/records.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {

/// A column of the file.
struct FileColumn {
  std::string header;  ///< as the file has it
  std::string name;    ///< in the table
  Meaning meaning;
  std::string unit_cell;  ///< from a row of units

  [[nodiscard]] bool is_number() const {
    return meaning.column != nullptr && meaning.column->is_number();
  }
  [[nodiscard]] bool is_element() const { return is_number() && meaning.column->is_element; }
};

using FileColumns = std::vector<FileColumn>;

/// Gives each heading its meaning and a name of its own. Throws InputError, with all causes, for
/// units that are unknown and for headers that give one column twice.
[[nodiscard]] FileColumns name_columns(const std::vector<Heading>& headings,
                                       const ReadOptions& options, Records& records);

/// Whether the rows are lots of scrap rather than heats.
[[nodiscard]] bool is_yard(const FileColumns& columns);

/// Whether one of our columns is from --set, and so has no header.
[[nodiscard]] bool is_constant(const Records& records, std::string_view column);

/// "f.csv, line 4".
[[nodiscard]] std::string header_place(const Records& records);

/// "lines 2, 3, 5 and 20 more".
[[nodiscard]] std::string places(const Records& records, std::span<const std::size_t> lines);

/// The first of some names, in quotes.
[[nodiscard]] std::string listed(std::vector<std::string> names);

}  // namespace remelt::io
