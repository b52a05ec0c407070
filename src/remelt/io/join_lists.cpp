#include "remelt/io/join_lists.hpp"

#include <algorithm>
#include <unordered_set>

#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::string_view separators = ",;+&\n";

/// The whole cell, unless each of its items has a digit: "0417, top" is one name.
std::vector<std::string_view> items_of(std::string_view cell) {
  std::vector<std::string_view> items;
  for (std::size_t begin = 0, end = 0; begin < cell.size(); begin = end + 1) {
    end = std::min(cell.find_first_of(separators, begin), cell.size());
    const std::string_view item = trim(cell.substr(begin, end - begin));
    if (std::ranges::any_of(item, is_digit)) {
      items.push_back(item);
    } else if (!item.empty()) {
      return {cell};
    }
  }
  if (items.empty()) items.push_back(cell);
  return items;
}

}  // namespace

std::optional<Records> with_lists_split(const Records& records, const TextCells& names) {
  const TextCells* const cells = records.table.text("heat");
  if (cells == nullptr) return std::nullopt;
  std::unordered_set<std::string_view> whole;
  for (std::size_t row = 0; row < names.size(); ++row) {
    if (names[row].find_first_of(separators) != std::string_view::npos) whole.insert(names[row]);
  }
  TextCells heats;
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < cells->size(); ++row) {
    const std::string_view cell = (*cells)[row];
    for (const std::string_view heat : whole.contains(cell) ? std::vector{cell} : items_of(cell)) {
      heats.push_back(heat);
      rows.push_back(row);
    }
  }
  if (rows.size() == cells->size()) return std::nullopt;
  Records split = records;
  split.table = records.table.take(rows);
  split.table.set({"heat", std::move(heats)});
  split.lines.clear();
  split.faults.clear();
  split.qualifiers.clear();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    split.lines.push_back(records.lines[rows[row]]);
    for (auto [fault, end] = records.faults.equal_range(rows[row]); fault != end; ++fault) {
      split.faults.emplace(row, fault->second);
    }
  }
  split.notes.emplace_back("a row that lists several heats is taken for each of them");
  return split;
}

}  // namespace remelt::io
