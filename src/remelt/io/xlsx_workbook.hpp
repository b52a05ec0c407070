#pragma once

#include <cstddef>
#include <cstdint>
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

/// The number format of each style. Many styles may share one.
class Styles {
 public:
  Styles() = default;
  Styles(const pugi::xml_document& styles, bool from_1904, const Package& package);

  /// The general format for a style that the workbook lacks.
  [[nodiscard]] const NumberFormat& format(std::size_t style) const {
    return formats_[style < places_.size() ? places_[style] : 0];
  }

 private:
  std::vector<NumberFormat> formats_{1};
  std::vector<std::uint32_t> places_;  ///< in formats_, by style
};

/// What all sheets of a workbook share.
struct Workbook {
  /// Throws InputError, naming what it is, for a zip archive of another kind.
  Workbook(std::string_view bytes, std::string_view source);

  Package package;
  std::vector<Sheet> sheets;  ///< in the order of their tabs, and then the hidden ones
  TextCells strings;
  Styles styles;
  bool awaits_calculation = false;  ///< written by a program that computes no formulas
};

/// Appends a plain or rich string, without its phonetic runs.
void append_string(std::string& out, pugi::xml_node string);

}  // namespace remelt::io::xlsx
