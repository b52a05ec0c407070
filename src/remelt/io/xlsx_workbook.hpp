#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/table.hpp"
#include "remelt/io/xlsx_number.hpp"
#include "remelt/io/xlsx_package.hpp"

namespace remelt::io::xlsx {

struct Sheet {
  std::string name;
  std::string part;
  bool hidden = false;
};

/// What all sheets of a workbook share.
struct Workbook {
  /// Throws InputError, naming what it is, for a zip archive of another kind.
  Workbook(std::string_view bytes, std::string_view source);

  Package package;
  std::vector<Sheet> sheets;  ///< in the order of their tabs, and then the hidden ones
  TextCells strings;
  std::vector<NumberFormat> formats;  ///< by style
  bool awaits_calculation = false;    ///< written by a program that computes no formulas
};

/// Appends a plain or rich string, without its phonetic runs.
void append_string(std::string& out, pugi::xml_node string);

}  // namespace remelt::io::xlsx
