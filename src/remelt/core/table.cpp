#include "remelt/core/table.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace remelt {
namespace {

std::size_t length(const Column& column) {
  return std::visit([](const auto& cells) { return cells.size(); }, column.cells);
}

TextCells take_cells(const TextCells& cells, std::span<const std::size_t> rows) {
  TextCells taken;
  for (const std::size_t row : rows) taken.push_back(cells[row]);
  return taken;
}

NumberCells take_cells(const NumberCells& cells, std::span<const std::size_t> rows) {
  NumberCells taken{.digits = cells.digits};
  taken.values.reserve(rows.size());
  for (const std::size_t row : rows) {
    if (const auto cell = cells.unreadable.find(row); cell != cells.unreadable.end()) {
      taken.unreadable.emplace(taken.size(), cell->second);
    }
    taken.values.push_back(cells.values[row]);
  }
  return taken;
}

}  // namespace

TextCells::TextCells(std::span<const std::string> cells) {
  ends_.reserve(cells.size());
  for (const std::string& cell : cells) push_back(cell);
}

void Table::set(Column column) {
  if (!columns_.empty() && length(column) != rows()) {
    throw std::logic_error("column " + column.name + " differs in length from its table");
  }
  const auto same = std::ranges::find(columns_, column.name, &Column::name);
  if (same == columns_.end()) {
    columns_.push_back(std::move(column));
  } else {
    *same = std::move(column);
  }
}

void Table::set_text(std::string name, std::span<const std::string> cells) {
  set({std::move(name), TextCells(cells)});
}

void Table::set_numbers(std::string name, std::vector<double> values, Digits digits) {
  set({std::move(name), NumberCells{std::move(values), digits}});
}

std::size_t Table::rows() const { return columns_.empty() ? 0 : length(columns_.front()); }

const Column* Table::find(std::string_view name) const {
  const auto column = std::ranges::find(columns_, name, &Column::name);
  return column == columns_.end() ? nullptr : &*column;
}

const TextCells* Table::text(std::string_view name) const {
  const Column* column = find(name);
  return column == nullptr ? nullptr : std::get_if<TextCells>(&column->cells);
}

const NumberCells* Table::numbers(std::string_view name) const {
  const Column* column = find(name);
  return column == nullptr ? nullptr : std::get_if<NumberCells>(&column->cells);
}

Table Table::take(std::span<const std::size_t> rows) const {
  Table taken;
  for (const Column& column : columns_) {
    std::visit(
        [&](const auto& cells) {
          taken.columns_.push_back({column.name, take_cells(cells, rows)});
        },
        column.cells);
  }
  return taken;
}

template <class Cells>
Cells& TableBuilder::cells(std::string_view name) {
  const auto column = std::ranges::find(columns_, name, &Column::name);
  if (column != columns_.end()) return std::get<Cells>(column->cells);
  return std::get<Cells>(columns_.emplace_back(Column{std::string(name), Cells{}}).cells);
}

TableBuilder& TableBuilder::text(std::string_view column, std::string_view cell) {
  cells<TextCells>(column).push_back(cell);
  return *this;
}

TableBuilder& TableBuilder::number(std::string_view column, double value, Digits digits) {
  auto& numbers = cells<NumberCells>(column);
  numbers.values.push_back(value);
  numbers.digits = digits;
  return *this;
}

Table TableBuilder::finish() {
  Table table;
  for (Column& column : std::exchange(columns_, {})) table.set(std::move(column));
  return table;
}

}  // namespace remelt
