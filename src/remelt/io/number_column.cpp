#include "remelt/io/number_column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {

NumberColumn::NumberColumn(const Meaning& meaning, std::size_t rows)
    : column_(meaning.column), stated_(meaning.unit) {
  outcome_.cells.values.reserve(rows);
}

void NumberColumn::refuse(std::size_t row, std::string_view cell, std::string_view why) {
  outcome_.cells.values[row] = no_value;
  outcome_.cells.unreadable.emplace(row, cell);
  outcome_.problems.emplace(row, fmt::format("{} {}", cite(cell), why));
}

void NumberColumn::add(std::string_view cell) {
  const std::size_t row = outcome_.cells.size();
  double& value = outcome_.cells.values.emplace_back(no_value);
  if (cell.empty()) return;
  const bool is_limit = column_->is_element && cell.front() == '<';
  const auto number = scan_number(cell.substr(is_limit ? 1 : 0));
  if (!number) {
    if (!is_blank(cell)) refuse(row, cell, "is not a number; type one or leave the cell empty");
    return;
  }
  const Unit* unit = stated_ != nullptr ? stated_ : column_->unit;
  if (number->unit.empty()) {
    if (stated_ == nullptr &&
        (number->value < column_->bare_low || number->value > column_->bare_high)) {
      refuse(row, cell,
             fmt::format("has no unit and is unusual in {}; add one of {} to the header",
                         unit->name, column_->unit_names()));
      return;
    }
    assumed_unit_ |= stated_ == nullptr;
  } else if (unit = column_->find_unit(number->unit); unit == nullptr) {
    refuse(row, cell,
           fmt::format("is not a number; type one number, alone or with one of the units {}",
                       column_->unit_names()));
    return;
  }
  const auto ours = [&](double typed) {
    return column_->convert(is_limit ? typed / 2 : typed, *unit);
  };
  value = ours(number->value);
  if (!std::isfinite(value)) {
    refuse(row, cell, "is too large; check its exponent");
    return;
  }
  if (is_limit) ++below_limit_;
  if (unit != column_->unit && std::ranges::find(converted_, unit) == converted_.end()) {
    converted_.push_back(unit);
  }
  if (has_value(number->if_grouped)) {
    doubts_.push_back({row, cell, number->decimal_mark, ours(number->if_grouped)});
  } else {
    marks_.point |= number->decimal_mark == '.';
    marks_.comma |= number->decimal_mark == ',';
  }
}

NumberColumn::Outcome NumberColumn::finish(Marks file) {
  const Marks marks = marks_.any() ? marks_ : file;
  std::string_view grouped;
  for (const Doubt& doubt : doubts_) {
    if (column_->is_element && doubt.if_grouped > 100) continue;  // no content exceeds 100 wt%
    if (marks.point == marks.comma) {
      refuse(doubt.row, doubt.cell,
             "may have a decimal mark or a thousands separator; add a fourth decimal, or leave out "
             "the separator");
    } else if (doubt.mark != (marks.point ? '.' : ',')) {
      outcome_.cells.values[doubt.row] = doubt.if_grouped;
      grouped = doubt.cell;
    }
  }
  std::vector<std::string>& notes = outcome_.notes;
  if (!grouped.empty()) {
    notes.push_back(fmt::format("{} read as thousands, since other numbers have a decimal {}",
                                cite(grouped), marks.point ? "point" : "comma"));
  }
  for (const Unit* unit : converted_) {
    notes.push_back(fmt::format("converted from {} to {}", unit->name, column_->unit->name));
  }
  // Our own names for the elements and for prestrain carry no unit either.
  if (assumed_unit_ && column_->name.find('_') != std::string::npos) {
    notes.push_back(fmt::format("no unit is given; read as {}", column_->unit->name));
  }
  if (below_limit_ > 0) {
    notes.push_back(fmt::format("{} value{} below a detection limit, taken as half the limit",
                                below_limit_, below_limit_ > 1 ? "s" : ""));
  }
  return std::move(outcome_);
}

}  // namespace remelt::io
