#include "remelt/io/layout.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "remelt/io/grid_rows.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/spectral_lines.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

/// The name that the options give a header, or the header.
std::string_view mapped(std::string_view header, const ReadOptions& options) {
  for (const auto& [theirs, ours] : options.renamed) {
    if (same_header(header, theirs)) return ours;
  }
  return header;
}

bool is_named(std::string_view cell, const ReadOptions& options) {
  return mapped(cell, options).data() != cell.data() || is_known_header(cell) ||
         meaning_of_line(cell).column != nullptr;
}

bool is_quantity(std::string_view cell, const ReadOptions& options) {
  return quantity_named(mapped(cell, options)) != nullptr;
}

/// Samples stand in columns if quantities run down one of the first columns, and along no row.
void look_down_columns(const Grid& grid, const ReadOptions& options, HeaderRow& best) {
  const auto names_quantity = [&](std::string_view cell) { return is_quantity(cell, options); };
  if (grid.rows.empty() || grid.rows.size() > max_columns ||
      count_cells(grid, best.row, names_quantity) > 1) {
    return;
  }
  for (std::size_t column = 0; column < 3; ++column) {
    std::set<std::string_view> known;
    std::set<const KnownColumn*> quantities;  // heats MG1 and MG2 are not two of them
    for (std::size_t row = 0; row < std::min(grid.rows.size(), max_header_row); ++row) {
      const std::string_view cell = grid.at(row, column);
      if (filled_width(grid, row) <= column + 1 || !is_named(cell, options)) continue;
      known.insert(cell);
      quantities.insert(quantity_named(mapped(cell, options)));
    }
    quantities.erase(nullptr);
    if (known.size() > best.known && quantities.size() > 1) {
      best.known = known.size();
      best.column = column;
    }
  }
}

bool is_bracketed(std::string_view cell) { return cell.starts_with('(') || cell.starts_with('['); }

bool is_unit_of(std::string_view header, std::string_view cell, const ReadOptions& options) {
  const std::string_view name = mapped(header, options);
  return std::ranges::any_of(
      std::array{meaning_of(name, cell), meaning_in_yard(name, cell), meaning_of_line(name, cell)},
      [&](const Meaning& meaning) {
        return meaning.column != nullptr && meaning.column->find_unit(cell) != nullptr;
      });
}

std::size_t count_units(const Grid& grid, std::size_t row, const std::vector<Heading>& headings,
                        const ReadOptions& options) {
  std::size_t units = 0;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (is_unit_of(headings[i].text, grid.at(row, i), options)) ++units;
  }
  return units;
}

void take_units(const Grid& grid, std::size_t row, std::vector<Heading>& headings) {
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (!grid.at(row, i).empty()) headings[i].unit = grid.at(row, i);
  }
}

/// A row without numbers, in which one of our columns gets a unit or every cell is in brackets.
bool is_units_row(const Grid& grid, std::size_t row, const std::vector<Heading>& headings,
                  const ReadOptions& options) {
  if (row >= grid.rows.size() || number_cells(grid, row) > 0) return false;
  return count_units(grid, row, headings, options) > 0 ||
         count_cells(grid, row, is_bracketed) == filled_cells(grid, row);
}

std::vector<Heading> headings_in(const Grid& grid, std::size_t row) {
  std::vector<Heading> headings(grid.width(row));
  for (std::size_t i = 0; i < headings.size(); ++i) headings[i].text = grid.at(row, i);
  return headings;
}

/// The unit at the end of a group's header: "Traces (ppm)", "Analysis in %".
std::string unit_of_group(std::string_view group) {
  std::size_t start = group.find_last_of("([");
  if (start == std::string_view::npos) start = group.find_last_of(' ') + 1;
  return std::string(group.substr(start));
}

/// Two rows of a header as one.
class Stack {
 public:
  explicit Stack(const ReadOptions& options) : options_(options) {}

  /// Nothing if the two rows together say no more than the one that is known to be a header.
  std::optional<std::vector<Heading>> join(std::vector<Heading> upper, std::vector<Heading> lower,
                                           bool upper_is_header) {
    upper.resize(std::max(upper.size(), lower.size()));
    lower.resize(upper.size());
    std::string group;  // a merged cell is saved in its first column only
    bool gains = false;
    for (std::size_t i = 0; i < upper.size(); ++i) {
      if (!upper[i].text.empty()) group = upper[i].text;
      const Heading alone = upper_is_header ? upper[i] : lower[i];
      upper[i] = joined(upper[i], group, lower[i].text);
      gains |= says_more(upper[i], alone, upper_is_header);
    }
    if (!gains) return std::nullopt;
    return upper;
  }

 private:
  [[nodiscard]] Heading joined(Heading upper, const std::string& group,
                               const std::string& lower) const {
    if ((is_blank(lower) && !is_known_header(lower)) || lower == upper.text) return upper;
    if (group.empty() || mapped(lower, options_).data() != lower.data()) {
      return {lower, "", unit_of_group(group)};
    }
    if (!upper.text.empty() && (is_bracketed(lower) || is_unit_of(upper.text, lower, options_))) {
      upper.unit = lower;
      return upper;
    }
    Heading both{group + ' ' + lower, "", upper.group_unit};
    if (is_known_header(both.text) || is_one_of(Words::qualifiers, lower)) return both;
    if (!is_known_header(lower)) {
      if (is_quantity(upper.text, options_)) return {upper.text, lower, upper.group_unit};
      return upper.text.empty()               ? Heading{lower, "", ""}
             : is_named(upper.text, options_) ? upper
                                              : both;
    }
    // "Rm" under "Required" is no result, and "Time" under "Homogenising" is not a history's.
    const KnownColumn* column = meaning_of(lower).column;
    const bool is_general = column == nullptr || column->name == "T_C" || column->name == "time_h";
    if (is_general || (column->is_number() && is_one_of(Words::qualifiers, group))) return both;
    return {lower, "", unit_of_group(group)};
  }

  [[nodiscard]] bool says_more(const Heading& both, const Heading& alone, bool from_above) const {
    const Meaning now = meaning_of(mapped(both.text, options_), both.unit);
    const Meaning before = meaning_of(mapped(alone.text, options_));
    if (from_above) {
      // A row of data may hold a known word under a header, but never completes one.
      if (now.column == nullptr)
        return is_quantity(alone.text, options_) && both.text != alone.text;
      return now.column != before.column && now.column->is_number() && both.text != alone.text;
    }
    if (now.column == nullptr) {
      return before.column != nullptr && before.column->is_number() &&
             mentions(Words::qualifiers, both.text);
    }
    return now.column != before.column || now.unit != before.unit ||
           (now.unit == nullptr && now.column->find_unit(both.group_unit) != nullptr);
  }

  const ReadOptions& options_;
};

/// A title stands alone in the first column, or is a key and its value, or has a gap below it.
bool may_head_groups(const Grid& grid, std::size_t row) {
  if (filled_width(grid, row) == 2 && !grid.at(row, 0).empty() && !grid.at(row + 1, 0).empty())
    return false;
  return grid.rows[row].line + 1 == grid.rows[row + 1].line && filled_width(grid, row) > 1 &&
         number_cells(grid, row) == 0 && !grid.at(row, 0).starts_with('#');
}

}  // namespace

bool same_header(std::string_view header, std::string_view named) {
  return lower_case(trim(header)) == lower_case(trim(named));
}

HeaderRow find_header(const Grid& grid, const ReadOptions& options) {
  const std::size_t rows = std::min(grid.rows.size(), max_header_row);
  HeaderRow best;
  std::size_t best_filled = 0;
  std::size_t widest = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t filled = filled_cells(grid, row);
    widest = std::max(widest, filled);
    const std::size_t numbers = number_cells(grid, row);
    if (2 * numbers >= filled) {                // data
      if (best.known > 2 && filled > 2) break;  // a later header is another table's
      continue;
    }
    std::set<std::string_view> seen;  // a row of NA is no header
    const std::size_t known = count_cells(grid, row, [&](std::string_view cell) {
      return seen.insert(cell).second && is_named(cell, options);
    });
    // A row with numbers must be well ahead: "B,Si,0.4" is data.
    if (best.known > 0 && numbers > 0 && known <= best.known + numbers) continue;
    if (known > 0 && std::pair(known, filled) > std::pair(best.known, best_filled)) {
      best = {row, known};
      best_filled = filled;
    }
  }
  if (best.known == 0) {
    while (best.row + 1 < rows && 2 * filled_cells(grid, best.row) <= widest) ++best.row;
  }
  look_down_columns(grid, options, best);
  return best;
}

HeaderBlock read_header(const Grid& grid, std::size_t row, const ReadOptions& options) {
  HeaderBlock block{row, row, row + 1, headings_in(grid, row)};
  if (row > 0 && may_head_groups(grid, row - 1)) {
    if (count_units(grid, row - 1, block.headings, options) > 1) {
      take_units(grid, --block.first, block.headings);
    } else if (auto both = Stack(options).join(headings_in(grid, row - 1), block.headings, false)) {
      block.headings = std::move(*both);
      --block.first;
    }
  }
  if (block.end < grid.rows.size() && number_cells(grid, block.end) == 0) {
    if (auto both = Stack(options).join(block.headings, headings_in(grid, block.end), true)) {
      block.headings = std::move(*both);
      ++block.end;
    }
  }
  // A tensile machine may put its settings between the names and a row that is labelled "Unit".
  if (block.end + 1 < grid.rows.size() && number_cells(grid, block.end) == 0 &&
      is_one_of(Words::unit_headers, grid.at(block.end + 1, 0))) {
    ++block.end;
  }
  if (is_units_row(grid, block.end, block.headings, options)) {
    take_units(grid, block.end++, block.headings);
  }
  return block;
}

bool has_stacked_analyses(const Grid& grid, const ReadOptions& options) {
  const HeaderRow header = find_header(grid, options);
  if (header.known == 0 || header.column != std::string::npos) return false;
  const HeaderBlock block = read_header(grid, header.row, options);
  const auto is_main_element = [&](const Heading& heading) {
    const KnownColumn* column = quantity_named(mapped(heading.text, options));
    return column != nullptr && (column->name == "Si" || column->name == "Mg");
  };
  return block.end - block.first > 1 && std::ranges::count_if(block.headings, is_main_element) > 1;
}

}  // namespace remelt::io
