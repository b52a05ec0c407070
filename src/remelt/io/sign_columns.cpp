#include "remelt/io/sign_columns.hpp"

#include <string>
#include <string_view>

#include "remelt/io/grid_rows.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

/// The element whose signs this column may hold, or npos.
std::size_t element_beside(const FileColumns& columns, std::size_t signs) {
  if (columns[signs].meaning.column != nullptr) return std::string::npos;
  const std::string& header = columns[signs].header;
  const KnownColumn* named = meaning_of(header.substr(0, header.find_first_of(" _-."))).column;
  if (signs > 0 && columns[signs - 1].is_element() && columns[signs - 1].meaning.column == named) {
    return signs - 1;
  }
  const bool is_before = signs + 1 < columns.size() && columns[signs + 1].is_element() &&
                         (named == nullptr || named == columns[signs + 1].meaning.column);
  return is_before ? signs + 1 : std::string::npos;
}

}  // namespace

std::optional<Grid> signs_in_cells(const Grid& grid, const std::vector<std::size_t>& rows,
                                   const FileColumns& columns) {
  std::optional<Grid> joined;
  for (std::size_t signs = 0; signs < columns.size(); ++signs) {
    const std::size_t element = element_beside(columns, signs);
    if (element == std::string::npos) continue;
    for (const std::size_t row : rows) {
      const std::string_view sign = grid.at(row, signs);
      if (sign != "<" && sign != ">") continue;
      const std::string_view number = grid.at(row, element);
      if (number.empty() || !is_digit(number.back()) || number.starts_with(sign)) continue;
      if (!joined) joined = grid;
      joined->cells[grid.rows[row].cells.begin + element] =
          stored(*joined, std::string(sign).append(number));
    }
  }
  return joined;
}

}  // namespace remelt::io
