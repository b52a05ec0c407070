#include "remelt/io/aligned.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "remelt/core/error.hpp"
#include "remelt/io/aligned_lines.hpp"
#include "remelt/io/grid_rows.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

using Pieces = std::vector<Piece>;

std::size_t numbers_in(const TextLine& line) {
  return std::ranges::count_if(words_in(line.text), [](const Piece& word) {
    const auto typed = scan_expression(word.text);
    return typed && typed->first.unit.empty();
  });
}

std::size_t numbers_in(const Block& block) {
  std::size_t count = 0;
  for (const TextLine& line : block) count += numbers_in(line);
  return count;
}

/// The line that shows the columns; as a rule it is the header.
struct Ruler {
  Pieces columns;
  std::uint32_t line = 0;
};

/// Between wide gaps a cell may be empty, so the first of the fullest lines shows the columns.
Ruler ruler_of_phrases(const Block& table) {
  Ruler ruler;
  for (const TextLine& line : table) {
    if (Pieces phrases = phrases_in(line.text); phrases.size() > ruler.columns.size()) {
      ruler = {std::move(phrases), line.number};
    }
  }
  return ruler;
}

/// Between single spaces, it is the first line with the commonest number of words.
Ruler ruler_of_words(const Block& table) {
  std::map<std::size_t, std::size_t> counts;
  for (const TextLine& line : table) ++counts[words_in(line.text).size()];
  const TextLine& line = *std::ranges::max_element(
      table, {}, [&](const TextLine& one) { return counts[words_in(one.text).size()]; });
  return {words_in(line.text), line.number};
}

/// Each phrase in the one column that it stands under, flush with its left or right edge.
std::optional<Pieces> placed(const Pieces& phrases, const Pieces& columns) {
  Pieces cells(columns.size());
  auto column = columns.begin();
  for (const Piece& phrase : phrases) {
    while (column != columns.end() && column->end <= phrase.begin) ++column;
    if (column == columns.end() || (column->begin != phrase.begin && column->end != phrase.end)) {
      return std::nullopt;
    }
    cells[column - columns.begin()] = phrase;
    ++column;
    if (column != columns.end() && column->begin <= phrase.end) return std::nullopt;
  }
  return cells;
}

/// Cuts lines into the columns of a ruler.
class Cutter {
 public:
  Cutter(const std::vector<Block>& blocks, Ruler ruler, std::string_view source)
      : ruler_(std::move(ruler)), source_(source) {
    for (const Block& block : blocks) {
      const TextLine* const header = has_data_ ? other_header(block) : nullptr;
      if (header == nullptr) {
        for (const TextLine& line : block) add(line);
      } else if (block.size() > 2 && numbers_in(block) == 0) {
        grid.notes.push_back(fmt::format("lines {} to {} left out: a table without numbers",
                                         block.front().number, block.back().number));
      } else {
        refuse(*header, "a second table begins; save each table as a file of its own");
      }
    }
  }

  Grid grid{.separator = ' '};
  std::string problem;  ///< the first

 private:
  static std::string without_spaces(std::string text) {
    std::erase(text, ' ');
    return text;
  }

  /// The first line of a block, or the one under its title, if it holds new names in columns.
  [[nodiscard]] const TextLine* other_header(const Block& block) const {
    for (const TextLine& line : std::span(block).first(std::min<std::size_t>(block.size(), 2))) {
      if (phrases_in(line.text).size() < 2) continue;
      return numbers_in(line) > 0 || top_.contains(without_spaces(line.text)) ? nullptr : &line;
    }
    return nullptr;
  }

  void add(const TextLine& line) {
    const Pieces cells = cells_of(line);
    if (cells.size() > max_columns) {
      refuse(line, fmt::format("more than the limit of {} columns; remove some", max_columns));
      return;
    }
    begin_row(grid, line.number);
    for (const Piece& cell : cells) {
      const std::string_view text = cell.text;
      const bool is_quoted = text.starts_with('"') && text.find('"', 1) == text.size() - 1;
      append_cell(grid, is_quoted ? text.substr(1, text.size() - 2) : text);
    }
    require_cells(grid.cells.size(), source_);
    if (has_data_) return;
    top_.insert(without_spaces(line.text));
    has_data_ = line.number >= ruler_.line && numbers_in(line) > 0;
  }

  /// A row of data that fits no column keeps its own number of fields, and so becomes a fault.
  Pieces cells_of(const TextLine& line) {
    const std::size_t width = ruler_.columns.size();
    Pieces phrases = phrases_in(line.text);
    if (phrases.size() == width) return phrases;
    if (std::optional<Pieces> cells = placed(phrases, ruler_.columns)) return std::move(*cells);
    Pieces words = words_in(line.text);
    // A space within the row's name must not make up for an empty cell.
    const bool is_cut_by_gaps = phrases.size() > 1 && line.number > ruler_.line &&
                                words.front().end < phrases.front().end &&
                                phrases.front().end < ruler_.columns[1].begin;
    if (words.size() == width) return is_cut_by_gaps ? phrases : words;
    if (line.number < ruler_.line) return phrases;
    const std::size_t numbers = numbers_in(line);
    if (!has_data_ && numbers == 0 && line.text.find_first_not_of("-=_+ ") != std::string::npos) {
      refuse(line,
             "its words do not stand under the headers; align them, or save the table as CSV");
    }
    return numbers > 1 && 3 * numbers >= words.size() ? words : phrases;
  }

  void refuse(const TextLine& line, std::string_view why) {
    if (problem.empty()) problem = fmt::format("{}, line {}: {}", source_, line.number, why);
  }

  Ruler ruler_;
  std::string_view source_;
  bool has_data_ = false;
  std::set<std::string> top_;  ///< the lines above the data, without their spaces
};

}  // namespace

std::optional<Grid> split_aligned(std::string_view text, std::string_view source,
                                  const std::function<std::size_t(const Grid&)>& known_headers) {
  const std::vector<Block> top = blocks_of(text.substr(0, 1 << 17), max_header_row);
  if (top.empty()) return std::nullopt;
  const auto table =
      std::ranges::max_element(top, {}, [](const Block& block) { return numbers_in(block); });
  Ruler (*best)(const Block&) = nullptr;
  std::size_t most_known = 1;
  for (const auto find_ruler : {ruler_of_phrases, ruler_of_words}) {
    const Ruler ruler = find_ruler(*table);
    if (ruler.columns.size() < 2 || ruler.columns.size() > max_columns) continue;
    if (const std::size_t known = known_headers(Cutter(top, ruler, source).grid);
        known > most_known) {
      best = find_ruler;
      most_known = known;
    }
  }
  if (best == nullptr) return std::nullopt;
  // The whole of the table's block may have more columns than its top, if a later one continues it.
  const std::vector<Block> all = blocks_of(text, std::numeric_limits<std::size_t>::max());
  const Block& whole = all[std::min<std::size_t>(table - top.begin(), all.size() - 1)];
  const Block head(whole.begin(), whole.begin() + std::min(whole.size(), max_header_row));
  Ruler ruler = best(head);
  if (ruler.columns.size() < 2) return std::nullopt;
  Cutter cut(all, std::move(ruler), source);
  if (!cut.problem.empty()) throw InputError(cut.problem);
  return std::move(cut.grid);
}

}  // namespace remelt::io
