#pragma once

#include <optional>
#include <string_view>

#include "remelt/core/table.hpp"

/// Numbers in the columns that pass through as text, which a user wants to sum in a spreadsheet.
namespace remelt::io {

struct Figure {
  double value;
  int decimals;
};

/// The number in a cell, if a spreadsheet can show it with the same digits: not 0417, 1E5 or +49.
[[nodiscard]] std::optional<Figure> figure_in(std::string_view cell, char decimal_mark);

/// The decimal mark of a text column whose cells are all figures or blanks. 0 for any other column,
/// for a column of names such as heat, and where the mark may group thousands.
[[nodiscard]] char mark_of_figures(const Column& column);

}  // namespace remelt::io
