#include "remelt/io/data_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/grid_rows.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/summary_rows.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

/// Files joined end to end keep the mark before each header.
std::string_view without_mark(std::string_view cell) {
  return cell.starts_with(byte_order_mark) ? cell.substr(byte_order_mark.size()) : cell;
}

bool same_cells(const Grid& grid, std::size_t row, std::size_t other) {
  for (std::size_t column = 0; column < std::max(grid.width(row), grid.width(other)); ++column) {
    if (!std::ranges::equal(without_mark(grid.at(row, column)), grid.at(other, column), {},
                            to_lower, to_lower)) {
      return false;
    }
  }
  return true;
}

/// Sorts the rows under a header into data and the rest.
class Sorter {
 public:
  Sorter(const Grid& grid, const HeaderBlock& header, const FileColumns& columns)
      : grid_(grid), header_(header), width_(filled_width(grid, header.names)) {
    bool has_heat = false;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      has_heat |= columns[i].name == "heat";
      if (!columns[i].is_number()) continue;
      quantities_.push_back(i);
      wants_heat_ |= columns[i].is_element() || columns[i].meaning.column->is_result;
    }
    wants_heat_ &= !has_heat;
    for (std::size_t row = 0; row < header.first; ++row) {
      titles.push_back(row);
      take_heat(row);
    }
    for (std::size_t row = header.end; row < grid.rows.size(); ++row) sort(row);
  }

  std::vector<std::size_t> data, titles, repeats, remarks, other_headers;
  std::map<std::size_t, std::string_view> heats;  ///< by the row that names them

 private:
  void sort(std::size_t row) {
    const bool has_values = holds_values(row);
    const bool is_short = filled_width(grid_, row) <= 2 && width_ > 3;
    const bool is_comment =
        grid_.at(row, 0).starts_with("# ") &&
        (grid_.width(row) != grid_.width(header_.names) || filled_width(grid_, row) == 1);
    if (has_values && !is_short && !is_comment) {  // nearly every row
      data.push_back(row);
      return;
    }
    if (repeats_header(row)) {
      repeats.push_back(row);
    } else if ((filled_cells(grid_, row) <= 2 && take_heat(row)) || is_comment || is_remark(row)) {
      remarks.push_back(row);
    } else if (!has_values && is_other_header(row)) {
      other_headers.push_back(row);
    } else {
      data.push_back(row);
    }
  }

  [[nodiscard]] bool holds_values(std::size_t row) const {
    return std::ranges::any_of(quantities_, [&](std::size_t column) {
      const std::string_view cell = grid_.at(row, column);
      return !cell.empty() && is_digit(cell.front()) && is_digit(cell.back());
    });
  }

  [[nodiscard]] bool repeats_header(std::size_t row) const {
    for (std::size_t other = header_.first; other < header_.end; ++other) {
      if (same_cells(grid_, row, other)) return true;
    }
    return false;
  }

  bool take_heat(std::size_t row) {
    const std::string_view heat = wants_heat_ ? heat_in_title(grid_, row) : "";
    if (!heat.empty()) heats[row] = heat;
    return !heat.empty();
  }

  /// A title again, a rule, or a line of text where a name alone would be a row without values.
  [[nodiscard]] bool is_remark(std::size_t row) const {
    const std::string_view first = without_mark(grid_.at(row, 0));
    const std::size_t filled = filled_cells(grid_, row);
    const auto is_rule = [](std::string_view cell) {
      return cell.starts_with("```") ||
             (cell.size() > 2 && cell.find_first_not_of("-=_*:+") == std::string_view::npos);
    };
    if (count_cells(grid_, row, is_rule) == filled) return true;
    const auto is_dash = [](std::string_view cell) { return cell == "-" || cell == "--"; };
    if (row == header_.end && filled > 1 && count_cells(grid_, row, is_dash) == filled) {
      return true;  // in place of units
    }
    if (first.empty() || is_digit(first.front()) || width_ < 2) return false;
    if (std::ranges::any_of(titles, [&](std::size_t title) {
          return first == grid_.at(title, 0) && filled <= filled_cells(grid_, title);
        })) {
      return true;
    }
    if (filled <= 2 && first.ends_with(':')) return true;
    if (filled > 1 || (!quantities_.empty() && quantities_.front() == 0 && grid_.width(row) > 1 &&
                       std::ranges::count(first, ' ') < 2)) {
      return false;
    }
    return std::ranges::count(first, ' ') >= 2 || first.find(": ") != std::string_view::npos ||
           is_one_of(Words::section_titles, first);
  }

  [[nodiscard]] bool is_other_header(std::size_t row) const {
    return std::ranges::count_if(quantities_,
                                 [&](std::size_t column) {
                                   return !is_blank(grid_.at(row, column)) &&
                                          is_known_header(grid_.at(row, column));
                                 }) >= 2 &&
           number_cells(grid_, row) == 0;
  }

  const Grid& grid_;
  const HeaderBlock& header_;
  std::size_t width_;
  std::vector<std::size_t> quantities_;
  bool wants_heat_ = false;
};

/// Another header may only head statistics, with or without its own row of units.
void end_at_other_header(const Grid& grid, Sorter& sorted, DataRows& found,
                         const Records& records) {
  if (sorted.other_headers.empty()) return;
  const std::size_t other = sorted.other_headers.front();
  while (!found.rows.empty() && found.rows.back() > other) {
    if (number_cells(grid, found.rows.back()) > 0) {
      throw InputError(fmt::format(
          "{}, line {}: a second table begins, with other headers than on line {}; give both the "
          "same columns in the same order, or save each as a file of its own",
          records.source, grid.rows[other].line, records.header_line));
    }
    sorted.other_headers.push_back(found.rows.back());
    found.rows.pop_back();
  }
  std::ranges::sort(sorted.other_headers);
}

void check_widths(const Grid& grid, const HeaderBlock& header, const DataRows& found,
                  Records& records) {
  const std::size_t width = header.headings.size();
  std::size_t needed = width;
  while (needed > 0 && header.headings[needed - 1].text.empty()) --needed;
  // Some programs end every row but the header with a separator. In a single row, an empty field
  // too many may have been pushed there by a stray separator.
  std::vector<std::size_t> counts(max_columns + 1);
  for (const std::size_t row : found.rows) ++counts[grid.width(row)];
  const std::size_t usual = std::ranges::max_element(counts) - counts.begin();
  for (std::size_t i = 0; i < found.rows.size(); ++i) {
    const std::size_t row = found.rows[i];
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

std::string_view heat_in_title(const Grid& grid, std::size_t row) {
  std::string_view heat;
  std::size_t best_rank = std::string::npos;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    const std::string_view cell = without_mark(grid.at(row, column));
    const std::size_t colon = std::min(cell.find(':'), cell.size());
    const Meaning meaning = meaning_of(cell.substr(0, colon));
    if (meaning.column == nullptr || meaning.column->name != "heat" || meaning.rank >= best_rank) {
      continue;
    }
    heat = trim(cell.substr(std::min(colon + 1, cell.size())));
    if (heat.empty()) heat = grid.at(row, column + 1);
    best_rank = meaning.rank;
  }
  return heat.size() > 1 && is_known_header(heat) ? std::string_view() : heat;
}

void note_left_out(const Grid& grid, const std::vector<std::size_t>& rows, std::string_view reason,
                   Records& records) {
  if (rows.empty()) return;
  std::vector<std::size_t> lines;
  lines.reserve(rows.size());
  for (const std::size_t row : rows) lines.push_back(grid.rows[row].line);
  records.notes.push_back(fmt::format("{} left out: {}", places(records, lines), reason));
}

DataRows find_data_rows(const Grid& grid, const HeaderBlock& header, const FileColumns& columns,
                        Records& records) {
  Sorter sorted(grid, header, columns);
  DataRows found{.rows = std::move(sorted.data)};
  found.summaries = summary_rows(grid, found.rows, columns);
  std::erase_if(found.rows,
                [&](std::size_t row) { return std::ranges::binary_search(found.summaries, row); });
  end_at_other_header(grid, sorted, found, records);
  note_left_out(grid, sorted.titles, "above the header", records);
  note_left_out(grid, sorted.repeats, "the header again", records);
  note_left_out(grid, sorted.remarks, "a comment", records);
  note_left_out(grid, sorted.other_headers, "a header with no data under it", records);
  note_left_out(grid, found.summaries, "a summary of other rows", records);

  const std::size_t width = header.headings.size();
  found.columns = width;
  while (found.columns > 0 && header.headings[found.columns - 1].text.empty()) --found.columns;
  records.lines.reserve(found.rows.size());
  for (const std::size_t row : found.rows) {
    records.lines.push_back(grid.rows[row].line);
    if (found.columns < width) {
      found.columns = std::clamp(filled_width(grid, row), found.columns, width);
    }
    if (sorted.heats.empty()) continue;
    const auto below = sorted.heats.upper_bound(row);
    found.heats.push_back(below == sorted.heats.begin() ? "" : std::prev(below)->second);
  }
  require_cells(found.rows.size() * found.columns, records.source);
  check_widths(grid, header, found, records);
  return found;
}

}  // namespace remelt::io
