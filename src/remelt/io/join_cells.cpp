#include "remelt/io/join_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "remelt/core/units.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

constexpr std::array<std::string_view, 10> routes{
    "basket", "rack", "ageingload", "ovenload", "load", "batch", "lot", "los", "quench", "temper"};

}  // namespace

std::string_view name_at(const Column& names, std::size_t row) {
  const std::string_view name = trim(std::get<TextCells>(names.cells)[row]);
  return is_blank(name) ? std::string_view() : name;
}

const Column* heat_column(const Records& records) {
  for (const std::string_view name : {"heat", "specimen"}) {
    if (records.table.text(name) != nullptr) return records.table.find(name);
  }
  return nullptr;
}

std::optional<Keys> shared_specimens(const Table& ours, const Table& theirs) {
  if (ours.text("specimen") == nullptr || theirs.text("specimen") == nullptr) return std::nullopt;
  const Keys keys{ours.find("specimen"), theirs.find("specimen")};
  std::unordered_set<std::string_view> names;
  for (std::size_t row = 0; row < theirs.rows(); ++row) names.insert(name_at(*keys.theirs, row));
  names.erase("");
  for (std::size_t row = 0; row < ours.rows(); ++row) {
    if (names.contains(name_at(*keys.ours, row))) return keys;
  }
  return std::nullopt;
}

bool has_strength(const Records& records) {
  return std::ranges::any_of(std::array{"Rp02_MPa", "Rm_MPa"}, [&](const char* name) {
    const NumberCells* const cells = records.table.numbers(name);
    return cells != nullptr && std::ranges::any_of(cells->values, has_value);
  });
}

std::vector<Keys> shared_routes(const Table& ours, const Table& theirs) {
  std::vector<Keys> shared;
  for (const std::string_view route : routes) {
    const auto a = std::ranges::find(ours.columns(), route, route_of);
    const auto b = std::ranges::find(theirs.columns(), route, route_of);
    if (a != ours.columns().end() && b != theirs.columns().end()) shared.push_back({&*a, &*b});
  }
  return shared;
}

std::string route_of(const Column& column) {
  if (!std::holds_alternative<TextCells>(column.cells)) return {};
  std::string key = key_of(column.name);
  if (key.ends_with("no") || key.ends_with("id")) key.resize(key.size() - 2);
  return std::ranges::find(routes, key) != routes.end() ? key : "";
}

std::string cell_text(const Column& column, std::size_t row) {
  const auto* const numbers = std::get_if<NumberCells>(&column.cells);
  if (numbers == nullptr) return std::string(name_at(column, row));
  if (has_value(numbers->values[row])) return fmt::to_string(numbers->values[row]);
  const auto cell = numbers->unreadable.find(row);
  return cell == numbers->unreadable.end() ? "" : cell->second;
}

bool same_cell(const Column& a, std::size_t row_a, const Column& b, std::size_t row_b) {
  const auto* const x = std::get_if<NumberCells>(&a.cells);
  const auto* const y = std::get_if<NumberCells>(&b.cells);
  if (x != nullptr && y != nullptr && has_value(x->values[row_a])) {
    const double value = x->values[row_a];
    return value == y->values[row_b] || std::abs(value - y->values[row_b]) < 1e-9 * std::abs(value);
  }
  return lower_case(cell_text(a, row_a)) == lower_case(cell_text(b, row_b));
}

}  // namespace remelt::io
