#include "remelt/io/layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "remelt/io/limits.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

bool is_number(std::string_view cell) {
  const auto number = scan_number(cell);
  return number && number->unit.empty();
}

template <class Test>
std::size_t count_cells(const Grid& grid, std::size_t row, Test test) {
  std::size_t count = 0;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    const std::string_view cell = grid.at(row, column);
    if (!cell.empty() && test(cell)) ++count;
  }
  return count;
}

std::size_t filled_cells(const Grid& grid, std::size_t row) {
  return count_cells(grid, row, [](std::string_view) { return true; });
}

/// The row's width without the empty cells at its end.
std::size_t filled_width(const Grid& grid, std::size_t row) {
  std::size_t width = grid.width(row);
  while (width > 0 && grid.at(row, width - 1).empty()) --width;
  return width;
}

bool same_cells(const Grid& grid, std::size_t row, std::size_t other) {
  for (std::size_t column = 0; column < std::max(grid.width(row), grid.width(other)); ++column) {
    std::string_view cell = grid.at(row, column);
    // Files joined end to end keep the mark before each header.
    if (cell.starts_with(byte_order_mark)) cell.remove_prefix(byte_order_mark.size());
    if (cell != grid.at(other, column)) return false;
  }
  return true;
}

/// A row without numbers, in which one of our columns gets a unit or every cell is in brackets.
bool is_units_row(const Grid& grid, std::size_t header, const ReadOptions& options) {
  const std::size_t row = header + 1;
  if (row == grid.rows.size() || count_cells(grid, row, is_number) > 0) return false;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    std::string_view name = grid.at(header, column);
    for (const auto& [theirs, ours] : options.renamed) {
      if (same_header(grid.at(header, column), theirs)) name = ours;
    }
    const std::string_view cell = grid.at(row, column);
    const KnownColumn* known = meaning_of(name, cell).column;
    if (known != nullptr && known->find_unit(cell) != nullptr) return true;
  }
  return count_cells(grid, row, [](std::string_view cell) {
           return !cell.starts_with('(') && !cell.starts_with('[');
         }) == 0;
}

bool is_comment(const Grid& grid, std::size_t row, std::size_t header) {
  return grid.at(row, 0).starts_with("# ") &&
         (grid.width(row) != grid.width(header) || filled_width(grid, row) == 1);
}

/// A row's label is its heat, or without one its first cell.
Summary summary_of(const Grid& grid, std::size_t row, std::size_t heat_column) {
  std::string_view label = grid.at(row, heat_column);
  for (std::size_t column = 0; label.empty() && column < grid.width(row); ++column) {
    label = grid.at(row, column);
  }
  return summary_label(label);
}

void note_left_out(const Grid& grid, const std::vector<std::size_t>& rows, std::string_view reason,
                   Records& records) {
  if (rows.empty()) return;
  const std::size_t listed = std::min<std::size_t>(rows.size(), 10);
  std::vector<std::size_t> lines(listed);
  for (std::size_t i = 0; i < listed; ++i) lines[i] = grid.rows[rows[i]].line;
  records.notes.push_back(fmt::format(
      "line{} {}{} left out: {}", listed > 1 ? "s" : "", fmt::join(lines, ", "),
      rows.size() > listed ? fmt::format(" and {} more", rows.size() - listed) : "", reason));
}

std::vector<std::size_t> data_rows(const Grid& grid, const Layout& layout, Records& records) {
  std::size_t heat_column = 0;
  for (; heat_column < grid.width(layout.header); ++heat_column) {
    const KnownColumn* known = meaning_of(grid.at(layout.header, heat_column)).column;
    if (known != nullptr && known->name == "heat") break;
  }
  std::vector<std::size_t> rows, titles, repeats, comments, summaries;
  bool has_summary = false;
  for (std::size_t row = 0; row < layout.header; ++row) titles.push_back(row);
  for (std::size_t row = layout.units.value_or(layout.header) + 1; row < grid.rows.size(); ++row) {
    if (same_cells(grid, row, layout.header) ||
        (layout.units && same_cells(grid, row, *layout.units))) {
      repeats.push_back(row);
    } else if (is_comment(grid, row, layout.header)) {
      comments.push_back(row);
    } else {
      rows.push_back(row);
      const Summary summary = summary_of(grid, row, heat_column);
      if (summary != Summary::no) summaries.push_back(row);
      has_summary |= summary == Summary::yes;
    }
  }
  if (!has_summary) summaries.clear();
  std::erase_if(rows, [&](std::size_t row) { return std::ranges::binary_search(summaries, row); });
  note_left_out(grid, titles, "above the header", records);
  note_left_out(grid, repeats, "the header again", records);
  note_left_out(grid, comments, "a comment", records);
  note_left_out(grid, summaries, "a summary of other rows", records);
  return rows;
}

void check_widths(const Grid& grid, const Layout& layout, Records& records) {
  const std::size_t width = grid.width(layout.header);
  const std::size_t needed = filled_width(grid, layout.header);
  // Some programs end every row but the header with a separator. In a single row, an empty field
  // too many may have been pushed there by a stray separator.
  std::vector<std::size_t> counts(max_columns + 1);
  for (const std::size_t row : layout.rows) ++counts[grid.width(row)];
  const std::size_t usual = std::ranges::max_element(counts) - counts.begin();
  for (std::size_t i = 0; i < layout.rows.size(); ++i) {
    const std::size_t row = layout.rows[i];
    std::string problem;
    if (grid.width(row) < needed) {
      problem = "the row may be cut short; give every field, even an empty one";
    } else if (grid.width(row) > std::max(width, usual) || filled_width(grid, row) > width) {
      std::vector<std::string> surplus;
      for (std::size_t column = width; column < grid.width(row); ++column) {
        surplus.push_back(cite(grid.at(row, column)));
      }
      problem = fmt::format("left over: {}; remove a stray {} or put its cell in quotes",
                            fmt::join(surplus, " "),
                            grid.separator == '\t' ? "tab" : cite({&grid.separator, 1}));
    } else {
      continue;
    }
    records.faults.emplace(
        i, Fault{.message = fmt::format("line {}: {} field{} where the header has {}; {}",
                                        grid.rows[row].line, grid.width(row),
                                        grid.width(row) > 1 ? "s" : "", width, problem)});
  }
}

}  // namespace

bool same_header(std::string_view header, std::string_view named) {
  return lower_case(trim(header)) == lower_case(trim(named));
}

HeaderRow find_header(const Grid& grid, const ReadOptions& options) {
  const auto is_known = [&](std::string_view cell) {
    return is_known_header(cell) || std::ranges::any_of(options.renamed, [&](const auto& names) {
             return same_header(cell, names.first);
           });
  };
  const std::size_t rows = std::min(grid.rows.size(), max_header_row);
  HeaderRow best;
  std::size_t best_filled = 0;
  std::size_t widest = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t filled = filled_cells(grid, row);
    widest = std::max(widest, filled);
    if (2 * count_cells(grid, row, is_number) >= filled) continue;  // data
    const std::size_t known = count_cells(grid, row, is_known);
    if (known > 0 && std::pair(known, filled) > std::pair(best.known, best_filled)) {
      best = {row, known};
      best_filled = filled;
    }
  }
  if (best.known > 0) return best;
  while (best.row + 1 < rows && 2 * filled_cells(grid, best.row) <= widest) ++best.row;
  return best;
}

Layout find_layout(const Grid& grid, const ReadOptions& options, Records& records) {
  Layout layout{.header = find_header(grid, options).row};
  if (is_units_row(grid, layout.header, options)) layout.units = layout.header + 1;
  layout.rows = data_rows(grid, layout, records);
  layout.columns = filled_width(grid, layout.header);
  records.header_line = grid.rows[layout.header].line;
  records.lines.reserve(layout.rows.size());
  for (const std::size_t row : layout.rows) {
    records.lines.push_back(grid.rows[row].line);
    if (layout.columns < grid.width(layout.header)) {
      layout.columns =
          std::clamp(filled_width(grid, row), layout.columns, grid.width(layout.header));
    }
  }
  require_cells(layout.rows.size() * layout.columns, records.source);
  check_widths(grid, layout, records);
  for (std::size_t i = 0; i < layout.columns; ++i) {
    layout.headings.push_back({std::string(grid.at(layout.header, i)),
                               std::string(layout.units ? grid.at(*layout.units, i) : ""), ""});
  }
  return layout;
}

}  // namespace remelt::io
