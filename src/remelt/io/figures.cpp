#include "remelt/io/figures.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

bool all_figures(const TextCells& cells, char mark) {
  bool may_group = false;
  bool shows_decimals = false;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const auto figure = figure_in(cells[row], mark);
    if (!figure && !is_blank(cells[row])) return false;
    if (!figure || figure->decimals == 0) continue;
    const bool is_like_thousands = figure->decimals == 3 && figure->value * figure->value >= 1;
    (is_like_thousands ? may_group : shows_decimals) = true;
  }
  return shows_decimals || !may_group;
}

}  // namespace

std::optional<Figure> figure_in(std::string_view cell, char decimal_mark) {
  constexpr std::size_t most_digits = 15;  // that a spreadsheet keeps
  const std::string_view digits = cell.substr(cell.starts_with('-') ? 1 : 0);
  const std::string_view whole = digits.substr(0, digits.find(decimal_mark));
  const std::string_view decimals = digits.substr(std::min(whole.size() + 1, digits.size()));
  if (whole.empty() || (whole.size() > 1 && whole.front() == '0') ||
      digits.ends_with(decimal_mark) || whole.size() + decimals.size() > most_digits ||
      !std::ranges::all_of(whole, is_digit) || !std::ranges::all_of(decimals, is_digit)) {
    return std::nullopt;
  }
  std::string plain(cell);
  std::ranges::replace(plain, decimal_mark, '.');
  Figure figure{0, static_cast<int>(decimals.size())};
  std::from_chars(plain.data(), plain.data() + plain.size(), figure.value);
  return figure;
}

char mark_of_figures(const Column& column) {
  const auto* cells = std::get_if<TextCells>(&column.cells);
  const KnownColumn* known = meaning_of(column.name).column;
  if (cells == nullptr || (known != nullptr && !known->is_number())) return 0;
  if (all_figures(*cells, '.')) return '.';
  return all_figures(*cells, ',') ? ',' : 0;
}

}  // namespace remelt::io
