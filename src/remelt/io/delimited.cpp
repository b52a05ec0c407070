#include "remelt/io/delimited.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// Exports write ="0417" to make a spreadsheet keep the zero.
std::string_view without_text_formula(std::string_view cell) {
  const bool is_formula = cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
  return is_formula ? cell.substr(2, cell.size() - 3) : cell;
}

/// Cuts a grid's text into cells, and undoes their quoting in place.
class Tokenizer {
 public:
  Tokenizer(Grid& grid, std::string_view source) : grid_(grid), source_(source) {
    grid_.text += '\n';  // so that every field has an end
    at_ = grid_.text.data();
    end_ = at_ + grid_.text.size();
    for (const char c : {grid.separator, '\r', '\n'})
      ends_field_[static_cast<unsigned char>(c)] = true;
  }

  /// Reads up to this many rows. Returns what stopped it early, or nothing.
  std::string read(std::size_t max_rows) {
    while (at_ < end_ && grid_.rows.size() < max_rows && problem_.empty()) read_row();
    return problem_;
  }

 private:
  void read_row() {
    const auto first = static_cast<std::uint32_t>(grid_.cells.size());
    const std::uint32_t line = line_;
    std::uint32_t count = 0;
    bool filled = false;
    do {
      const std::string_view cell = unguarded(read_field());
      if (count == max_columns) {
        if (cell.empty()) continue;
        problem_ = fmt::format("line {}: more than the limit of {} columns; remove some", line,
                               max_columns);
        break;
      }
      grid_.cells.push_back({static_cast<std::uint32_t>(cell.data() - grid_.text.data()),
                             static_cast<std::uint32_t>(cell.size())});
      ++count;
      filled |= !cell.empty();
    } while (*at_++ == grid_.separator);
    if (at_[-1] == '\r' && *at_ == '\n') ++at_;
    ++line_;
    if (filled) {
      grid_.rows.push_back({{first, count}, line});
      require_cells(grid_.cells.size(), source_);
    } else {
      grid_.cells.resize(first);
    }
  }

  std::string_view read_field() {
    char* const begin = at_;
    const std::string_view field = read_bare();
    if (!field.starts_with('"')) return without_text_formula(field);
    at_ = begin + (field.data() - begin);
    return without_text_formula(read_quoted());
  }

  std::string_view read_bare() {
    char* const begin = at_;
    char* end = begin;
    while (!ends_field_[static_cast<unsigned char>(*end)]) ++end;
    at_ = end;
    const auto is_solid = [](char c) { return c > ' ' && is_ascii(c); };
    const std::string_view field(begin, end);
    return field.empty() || (is_solid(field.front()) && is_solid(field.back())) ? field
                                                                                : trim(field);
  }

  std::string_view read_quoted() {
    char* const begin = ++at_;
    char* out = begin;
    for (; at_ < end_ && (*at_ != '"' || at_[1] == '"'); ++at_) {
      if (*at_ == '"') ++at_;
      *out++ = *at_;
    }
    const auto line_ends = static_cast<std::uint32_t>(count_line_ends({begin, out}));
    const bool closed = at_ < end_;
    if (closed) ++at_;
    const std::string_view rest = closed ? read_bare() : std::string_view();
    // A quote that ends amid a field of a later line was meant to open that field.
    if (!closed || (line_ends > 0 && !rest.empty())) {
      problem_ = fmt::format("line {}: a quote (\") is never closed; close or remove it", line_);
      at_ = end_ - 1;
      *at_ = '\n';
    } else if (!rest.empty()) {  // as in: "A" side
      if (rest.data()[-1] == ' ') *out++ = ' ';
      for (const char c : rest) *out++ = c;
    }
    line_ += line_ends;
    return {begin, out};
  }

  Grid& grid_;
  std::string_view source_;
  std::array<bool, 256> ends_field_{};
  char* at_;
  char* end_;
  std::uint32_t line_ = 1;
  std::string problem_;
};

/// How many rows have the commonest width above one.
std::size_t regular_rows(const Grid& grid) {
  std::map<std::size_t, std::size_t> counts;
  std::size_t most = 0;
  for (const Grid::Row& row : grid.rows) {
    if (row.cells.size > 1) most = std::max(most, ++counts[row.cells.size]);
  }
  return most;
}

}  // namespace

Separator find_separator(std::string_view text, std::string_view source,
                         const std::function<std::size_t(const Grid&)>& known_headers) {
  const std::string_view top = text.substr(0, 1 << 17);
  std::string candidates = "\t;,|";  // a tie goes to the first: a comma may be a decimal mark
  std::erase_if(candidates, [&](char c) { return top.find(c) == std::string_view::npos; });
  char best = candidates.size() == 1 ? candidates.front() : ',';
  std::pair<std::size_t, std::size_t> best_score;
  for (const char separator : candidates) {
    Grid grid{.text = std::string(top), .separator = separator};
    Tokenizer(grid, source).read(max_header_row);
    if (const std::pair score(known_headers(grid), regular_rows(grid)); score > best_score) {
      best = separator;
      best_score = score;
    }
  }
  return {best, best_score.first};
}

Grid split_delimited(std::string text, std::string_view source, char separator) {
  Grid grid{.separator = separator};
  if (lower_case(std::string_view(text).substr(0, 4)) == "sep=" && text.size() > 4 &&
      text[4] != '\r' && text[4] != '\n' && text[4] != '"') {
    grid.separator = text[4];
    text.erase(0, text.find_first_of("\r\n"));
  }
  std::uint32_t ends = 1;
  for (const char c : text) ends += static_cast<int>(c == grid.separator) | (c == '\n');
  grid.cells.reserve(std::min<std::size_t>(ends, max_cells));
  grid.text = std::move(text);
  const std::string problem = Tokenizer(grid, source).read(std::numeric_limits<std::size_t>::max());
  if (!problem.empty()) throw InputError(fmt::format("{}, {}", source, problem));
  return grid;
}

}  // namespace remelt::io
