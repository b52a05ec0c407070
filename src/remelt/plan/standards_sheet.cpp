#include "remelt/plan/standards_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/io/file_columns.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::plan {
namespace {

constexpr std::size_t most_rows = 20000;
constexpr std::size_t most_columns = 500;

using Keys = std::initializer_list<std::string_view>;
const Keys alloy_keys{"alloy",   "grade", "spec",     "specification", "legierung", "werkstoff",
                      "alliage", "lega",  "aleacion", "alloytemper",   "material"};

bool is_among(std::string_view key, Keys keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool counts(char c) { return io::is_lower(c) || io::is_digit(c) || !io::is_ascii(c); }

}  // namespace

std::string designation_key(std::string_view name) {
  const std::string text = io::lower_case(io::plain_forms(name));
  std::string key;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest.starts_with("[al") || rest.starts_with("(al")) {
      i = std::min(text.find_first_of("])", i), text.size());
    } else if (rest.starts_with(".0") && (rest.size() == 2 || !io::is_digit(rest[2]))) {
      ++i;  // A356 is A356.0.
    } else if (counts(text[i])) {
      key += text[i];
    }
  }
  if (key.starts_with("ena")) key.erase(0, 2);
  if ((key.starts_with("aw") || key.starts_with("aa")) && io::is_digit(key[2])) key.erase(0, 2);
  return key;
}

std::pair<std::string, std::string> split_temper(const std::string& name) {
  const std::size_t letter = name.find_last_not_of("0123456789");
  if (letter == std::string::npos || letter == 0 || letter + 1 == name.size() ||
      io::to_lower(name[letter]) != 't') {
    return {name, ""};
  }
  return {name.substr(0, name.find_last_not_of(" -/_", letter - 1) + 1), name.substr(letter)};
}

StandardsSheet::Header StandardsSheet::header_of(std::string_view text) {
  Header header{.text = std::string(io::trim(text))};
  std::string word;
  for (const char c : io::lower_case(io::plain_forms(text)) + ' ') {
    if (counts(c) || c == '+') {
      word += c;
      continue;
    }
    if (is_among(word, {"min", "minimum", "lsl", "lower", "max", "maximum", "usl", "upper"})) {
      header.side = word.starts_with("mi") || word.starts_with('l') ? "min" : "max";
    } else if (is_among(word, {"mpa", "ksi", "psi", "mm", "in", "inch", "ppm", "mm2"})) {
      header.unit = word == "mm2" ? "mpa" : word;
      if (word == "mm2" && header.key.ends_with('n')) header.key.pop_back();
    } else if (!is_among(word, {"wt", "pct", "percent", "mass", "gew", "limit"})) {
      header.key += word;
    }
    word.clear();
  }
  return header;
}

StandardsSheet::StandardsSheet(const io::Grid& grid, std::string source)
    : grid_(grid), source_(std::move(source)), alloys_(grid.rows.size()) {
  if (grid.rows.size() > most_rows) {
    throw InputError(fmt::format("{}: over {} rows; keep the grades in use", source_, most_rows));
  }
  const auto filled = [&](std::size_t row) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < grid.width(row); ++i) count += at(row, i).empty() ? 0 : 1;
    return count;
  };
  Place alloy;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    if (filled(row) < 2) {
      if (alloy && at(row, alloy).empty() && !rows_.empty()) rows_.push_back(row);
    } else if (alloy) {
      rows_.push_back(row);
    } else {
      header_row_ = row;
      headers_.clear();
      if (grid.width(row) > most_columns) refuse(row, {}, "too many columns for a standard");
      for (std::size_t i = 0; i < grid.width(row); ++i) headers_.push_back(header_of(at(row, i)));
      for (const std::string_view key : alloy_keys) alloy = alloy ? alloy : take({key});
    }
  }
  if (rows_.empty()) {
    throw InputError(source_ +
                     ": no table of limits or minima; it needs a column \"alloy\" and a row under "
                     "it, as in alloy,Si,Fe,Mg or alloy,temper,Rp02_min,Rm_min");
  }
  std::string_view name;
  for (const std::size_t row : rows_) {
    if (!at(row, alloy).empty()) name = at(row, alloy);
    if (designation_key(name).empty()) refuse(row, alloy, "name the alloy");
    alloys_[row] = name;
    for (std::size_t i = 0; i < grid.width(row); ++i) {
      if (at(row, i).empty() || (i < headers_.size() && !headers_[i].text.empty())) continue;
      refuse(row, {}, "a cell has no header; give it one, or quote any decimal commas");
    }
  }
  standard_ = take({"standard", "basis", "norm"});
  edition_ = take({"edition"});
  evidence_ = take({"evidence"});
  note_ = take({"note", "notes", "comment", "remarks"});
  take({"source"});
}

StandardsSheet::Place StandardsSheet::take(Keys keys, std::string_view side) {
  Place found;
  for (std::size_t i = 0; i < headers_.size(); ++i) {
    if (headers_[i].side != side || !is_among(headers_[i].key, keys)) continue;
    if (found) refuse(header_row_, i, "an earlier column means the same; remove one of them");
    headers_[i].used = true;
    found = i;
  }
  return found;
}

std::string_view StandardsSheet::at(std::size_t row, Place column) const {
  if (!column) return {};
  const std::string_view cell = io::unguarded(io::trim(grid_.at(row, *column)));
  return io::is_blank(cell) ? std::string_view() : cell;
}

std::string StandardsSheet::standard(std::size_t row) const {
  const std::string name(at(row, standard_).empty() ? source_ : at(row, standard_));
  return at(row, edition_).empty() ? name : fmt::format("{}:{}", name, at(row, edition_));
}

std::vector<std::string> StandardsSheet::notes(std::size_t row, std::string_view subject) const {
  std::vector<std::string> notes;
  if (!at(row, evidence_).empty()) {
    notes.push_back(fmt::format("{} are from copies; evidence: {}. Check your own copy.", subject,
                                at(row, evidence_)));
  }
  if (!at(row, note_).empty()) notes.push_back(fmt::format("{}: {}.", subject, at(row, note_)));
  std::vector<std::string> unused;
  for (const Header& header : headers_) {
    if (!header.used && !header.text.empty()) unused.push_back(header.text);
  }
  if (!unused.empty()) {
    notes.push_back(fmt::format("{}: not judged: {}.", source_, io::listed(std::move(unused))));
  }
  return notes;
}

void StandardsSheet::refuse(std::size_t row, Place column, std::string_view problem) const {
  const std::string place = column ? ", column " + io::cite(headers_[*column].text) : "";
  throw InputError(fmt::format("{}, line {}{}: {}", source_, grid_.rows[row].line, place, problem));
}

}  // namespace remelt::plan
