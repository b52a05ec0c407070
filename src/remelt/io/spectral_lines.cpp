#include "remelt/io/spectral_lines.hpp"

#include <algorithm>
#include <string>

#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// 288.158 or 2881: from 130 to 800 nm, as spark and plasma spectrometers see them.
bool is_wavelength(std::string_view number) {
  const std::size_t whole = std::min(number.find_first_of(".,"), number.size());
  return (whole == 3 || (whole == number.size() && whole > 3 && whole <= 6)) && number >= "130" &&
         number < "800";
}

/// A single letter with a count, as in B1 or P2, is more often a name.
bool names_line(std::string_view symbol, std::string_view number) {
  const bool has_decimals = number.find_first_of(".,") != std::string_view::npos;
  if (symbol.size() == 1) return is_wavelength(number) && (has_decimals || number.size() == 4);
  if (symbol == "al" || (symbol == "co" && number == "2")) return false;  // Al 6060, CO2
  return is_wavelength(number) || (number.size() <= 2 && !has_decimals && number.front() != '0');
}

}  // namespace

Meaning meaning_of_line(std::string_view header, std::string_view unit_cell) {
  const std::size_t letters =
      std::ranges::find_if_not(header, [](char c) { return is_lower(to_lower(c)); }) -
      header.begin();
  const std::size_t first = header.find_first_not_of(" _-([", letters);
  if (letters == 0 || letters > 2 || first == std::string_view::npos || !is_digit(header[first])) {
    return {};
  }
  const std::size_t end = std::min(header.find_first_not_of("0123456789.,", first), header.size());
  const std::string symbol = lower_case(header.substr(0, letters));
  if (!names_line(symbol, header.substr(first, end - first))) return {};
  std::string_view unit = trim(header.substr(end));
  if (unit.starts_with("nm")) unit.remove_prefix(2);
  Meaning meaning = meaning_of(symbol + ' ' + std::string(unit), unit_cell);
  if (meaning.column == nullptr || !meaning.column->is_element || meaning.bad_unit) return {};
  meaning.rank = 2;
  return meaning;
}

const KnownColumn* quantity_named(std::string_view cell) {
  const KnownColumn* column = meaning_of(cell).column;
  if (column == nullptr) column = meaning_of_line(cell).column;
  return column != nullptr && column->is_number() ? column : nullptr;
}

}  // namespace remelt::io
