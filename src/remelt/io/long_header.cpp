#include "remelt/io/long_header.hpp"

#include <algorithm>

#include "remelt/io/data_rows.hpp"
#include "remelt/io/grid_rows.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/spectral_lines.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t none = std::string::npos;

template <class Test>
bool has_below(const Grid& grid, std::size_t header, std::size_t column, Test test) {
  for (std::size_t row = header + 1; row < std::min(grid.rows.size(), header + 20); ++row) {
    if (test(grid.at(row, column))) return true;
  }
  return false;
}

/// Under "Spec" stands an alloy and temper, or else what each value should be: 0.3-0.6, 0.10.
bool is_limit(std::string_view cell) {
  const auto typed = scan_expression(cell);
  return typed && (typed->form != Expression::Form::plain || typed->first.unit.empty()) &&
         typed->first.value < 1000;
}

/// Whether a row above the header gives the sample more than its heat, as where it has a column.
bool has_values_above(const Grid& grid, const LongHeader& header) {
  for (std::size_t row = 0; row < header.row; ++row) {
    const KnownColumn* known = meaning_of(grid.at(row, header.name)).column;
    if (known != nullptr && known->name != "heat" && !grid.at(row, header.value).empty()) {
      return true;
    }
  }
  return false;
}

bool is_key(std::string_view header, const ReadOptions& options) {
  for (const auto& [theirs, ours] : options.renamed) {
    if (same_header(header, theirs)) return true;
  }
  return meaning_of(header).column != nullptr || is_one_of(Words::burn_headers, header) ||
         is_one_of(Words::sample_headers, header);
}

}  // namespace

bool is_quantity(std::string_view cell) {
  return cell.size() > 1 && quantity_named(cell) != nullptr;
}

std::pair<std::string_view, std::string_view> split_unit(std::string_view header) {
  const std::size_t at = std::min(header.find_first_of("([%"), header.size());
  return {header.substr(0, at), header.substr(at)};
}

std::optional<LongHeader> find_long_header(const Grid& grid, const ReadOptions& options) {
  for (std::size_t row = 0; row < std::min(grid.rows.size(), max_header_row); ++row) {
    if (filled_cells(grid, row) > 2 && number_cells(grid, row) > 0) break;
    LongHeader header{row};
    for (std::size_t i = 0; i < grid.width(row); ++i) {
      const std::string_view cell = grid.at(row, i);
      if (is_one_of(Words::value_headers, split_unit(cell).first)) {
        if (header.value != none) return std::nullopt;
        header.value = i;
      } else if (is_one_of(Words::unit_headers, cell)) {
        header.unit = i;
      } else if (is_one_of(Words::corner_headers, cell) && has_below(grid, row, i, is_quantity)) {
        header.name = i;
      } else if (is_key(cell, options) &&
                 (limit_label(cell) == Limit::no || !has_below(grid, row, i, is_limit))) {
        header.keys.push_back(i);
      }
    }
    if (header.name == none || header.value == none) continue;
    if (header.keys.empty() && has_values_above(grid, header)) break;
    return header;
  }
  return std::nullopt;
}

}  // namespace remelt::io
