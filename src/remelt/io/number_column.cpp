#include "remelt/io/number_column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// A spectrometer's calibration line gives down to this for an element that is absent [wt%].
constexpr double deepest_noise = -0.005;

std::string unit_problem(const KnownColumn& column, double typed) {
  std::string doubt;
  if (column.bare_high > 0) doubt = " and is unusual in " + column.unit->name;
  if (column.likely_unit != nullptr) {
    const double value = column.convert(typed, *column.likely_unit);
    if (value >= column.bare_low && value <= column.bare_high) {
      doubt += ", so it is probably " + column.likely_unit->name;
    }
  }
  return fmt::format("{}{}; add one of {} to the header", lacks_unit, doubt, column.unit_names());
}

/// Instruments mark a value that is outside a grade's limits: 0.44*, !0.44, and for a content 0.44
/// H.
std::string_view without_flag(std::string_view cell, bool is_content) {
  std::string_view number = cell;
  number.remove_prefix(std::min(number.find_first_not_of("*! "), number.size()));
  number = number.substr(0, number.find_last_not_of("*! ") + 1);
  for (const std::string_view flag : {"↑", "↓", "H", "L"}) {
    if (is_content && number.ends_with(flag)) number.remove_suffix(flag.size());
  }
  number = trim(number);
  const bool is_flagged = number.size() < cell.size() && !number.empty() &&
                          is_digit(number.back()) && scan_expression(number);
  return is_flagged ? number : cell;
}

}  // namespace

NumberColumn::NumberColumn(const Meaning& meaning, std::size_t rows, bool of_lots)
    : column_(meaning.column), stated_(meaning.unit), of_lots_(of_lots) {
  outcome_.cells.values.reserve(rows);
  outcome_.unit = stated_ != nullptr ? stated_ : column_->unit;
}

void NumberColumn::refuse(const Cell& cell, std::string_view why) {
  outcome_.cells.unreadable.emplace(cell.row, cell.text);
  outcome_.problems.emplace(cell.row, fmt::format("{} {}", cite(cell.text), why));
}

void NumberColumn::note_mark(char mark) {
  if (finishing_) return;
  if (mark == '.') marks_.point = true;
  if (mark == ',') marks_.comma = true;
}

void NumberColumn::add(std::string_view cell, bool stored) {
  outcome_.cells.values.push_back(no_value);
  if (!cell.empty()) read({outcome_.cells.size() - 1, cell, stored});
}

void NumberColumn::read(const Cell& cell) {
  if (const auto number = scan_short_number(cell.text)) {
    const double value = number->value;
    const bool needs_nothing =
        !has_value(number->if_grouped) &&
        (stated_ == column_->unit || (stated_ == nullptr && outcome_.unit_assumed &&
                                      value >= column_->bare_low && value <= column_->bare_high));
    if (needs_nothing && !cell.stored) note_mark(number->decimal_mark);
    outcome_.cells.values[cell.row] =
        needs_nothing ? value : value_of(cell, *number).value_or(no_value);
  } else {
    read_expression(cell);
  }
}

NumberColumn::Word NumberColumn::word_in(std::string_view text) const {
  if (is_blank(text)) return Word::blank;
  const bool is_nd = is_one_of(Words::not_detected, text);
  if (!column_->is_element) return is_nd ? Word::blank : Word::other;
  if (is_nd) return of_lots_ ? Word::undetermined : Word::undetected;
  if (is_one_of(Words::below_detection, text)) return Word::undetected;
  return is_one_of(Words::remainders, text) ? Word::remainder : Word::other;
}

void NumberColumn::read_word(const Cell& cell, Word word) {
  if (word == Word::other) refuse(cell, "is not a number; type one or leave the cell empty");
  if (word == Word::remainder) outcome_.remainders.push_back(cell.row);
  if (word == Word::undetermined) ++counts_.undetermined;
  if (word == Word::undetected) {
    outcome_.cells.values[cell.row] = 0;
    ++counts_.undetected;
  }
}

void NumberColumn::read_expression(const Cell& cell) {
  using Form = Expression::Form;
  if (const std::string_view bare = without_flag(cell.text, column_->is_element);
      bare.size() < cell.text.size()) {
    ++counts_.flagged;
    read({cell.row, bare, cell.stored});
    return;
  }
  // In a history, 8:30 may be the time of day.
  if (outcome_.unit->name == "h" && column_->unit == outcome_.unit && column_->name != "time_h") {
    if (const auto hours = scan_hours(cell.text)) {
      outcome_.cells.values[cell.row] = *hours;
      return;
    }
  }
  // A column tends to repeat its "<0.001" or "Bal.".
  if (cell.text != last_text_) {
    last_text_ = cell.text;
    last_expression_ = scan_expression(cell.text);
    if (!last_expression_) last_word_ = word_in(cell.text);
  }
  const std::optional<Expression>& typed = last_expression_;
  if (!typed) {
    read_word(cell, last_word_);
    return;
  }
  if (!typed->currency.empty()) {
    if (currency_.empty()) currency_ = typed->currency;
    if (column_->name != "price_per_t" || currency_ != typed->currency) {
      refuse(cell, "has a currency that does not fit its column; type the number alone");
      return;
    }
  }
  if (!column_->is_element && typed->form != Form::plain && typed->form != Form::spread) {
    refuse(cell, "is a bound or a range; type one number");
    return;
  }
  const auto first = value_of(cell, typed->first, typed->first.unit);
  if (!first) return;
  const bool has_second = typed->form == Form::spread || typed->form == Form::range;
  if (!has_second || !column_->is_element) {
    keep(cell, has_second ? Form::plain : typed->form, *first, 0);
  } else if (const auto second = value_of(cell, typed->second, typed->second.unit)) {
    keep(cell, typed->form, *first, *second);
  }
}

void NumberColumn::keep(const Cell& cell, Expression::Form form, double first, double second) {
  using Form = Expression::Form;
  using Kind = Qualifier::Kind;
  double& value = outcome_.cells.values[cell.row];
  const auto qualify = [&](Kind kind, double amount) {
    outcome_.qualifiers.emplace_hint(outcome_.qualifiers.end(), cell.row, Qualifier{kind, amount});
  };
  if (form == Form::plain) {
    const bool is_noise = first < 0 && first >= deepest_noise && column_->is_element;
    value = is_noise ? 0 : first;
    if (is_noise) ++counts_.undetected;
  } else if (first < 0 || second < 0 || (form == Form::range && second < first)) {
    refuse(cell, "is no bound, spread or range of a content; check its signs and its order");
  } else if (form == Form::above) {
    qualify(Kind::above, first);
    refuse(cell, "is only a lower bound; measure it again in a range that holds it");
  } else if (form == Form::below) {
    value = first / 2;
    qualify(Kind::below, first);
    ++counts_.below;
  } else if (form == Form::spread) {
    value = first;
    qualify(Kind::spread, second);
    ++counts_.spreads;
  } else if (of_lots_) {
    value = without_rounding_error((first + second) / 2);
    qualify(Kind::range, without_rounding_error((second - first) / 2));
    ++counts_.ranges;
  } else {
    refuse(cell, "is a range, which only a lot of scrap may have; type the analysis");
  }
}

std::optional<double> NumberColumn::settled(const Cell& cell, const ShortNumber& number,
                                            const Unit& unit) {
  if (cell.stored) return number.value;
  if (!has_value(number.if_grouped)) {
    note_mark(number.decimal_mark);
    return number.value;
  }
  // No content exceeds 100 wt%.
  if (column_->is_element && number.if_grouped * unit.scale > 100) return number.value;
  if (!finishing_) {
    waiting_.push_back(cell);
    return std::nullopt;
  }
  if (marks_.point == marks_.comma) {
    refuse(cell,
           "may have a decimal mark or a thousands separator; add a fourth decimal, or leave out "
           "the separator");
    return std::nullopt;
  }
  if (number.decimal_mark == (marks_.point ? '.' : ',')) return number.value;
  grouped_ = cell.text;
  return number.if_grouped;
}

std::optional<double> NumberColumn::value_of(const Cell& cell, const ShortNumber& number,
                                             std::string_view own_unit) {
  const Unit* unit = stated_ != nullptr ? stated_ : column_->unit;
  if (!own_unit.empty()) unit = column_->find_unit(own_unit);
  if (unit == nullptr) {
    refuse(cell, fmt::format("is not a number; type one number, alone or with one of the units {}",
                             column_->unit_names()));
    return std::nullopt;
  }
  const std::optional<double> typed = settled(cell, number, *unit);
  if (!typed) return std::nullopt;
  if (stated_ == nullptr && own_unit.empty()) {
    outcome_.unit_assumed = true;
    if (*typed > column_->bare_high && column_->bare_unit != nullptr) {
      unit = column_->bare_unit;
    } else if (*typed < column_->bare_low || *typed > column_->bare_high) {
      refuse(cell, unit_problem(*column_, *typed));
      return std::nullopt;
    }
  }
  if (unit == column_->unit) return typed;
  if (std::ranges::find(converted_, unit) == converted_.end()) converted_.push_back(unit);
  const double value = column_->convert(*typed, *unit);
  if (std::isfinite(value)) return value;
  refuse(cell, "is too large; check its exponent");
  return std::nullopt;
}

void NumberColumn::write_notes() {
  std::vector<std::string>& notes = outcome_.notes;
  if (!grouped_.empty()) {
    notes.push_back(fmt::format("{} read as thousands, since other numbers have a decimal {}",
                                cite(grouped_), marks_.point ? "point" : "comma"));
  }
  for (const Unit* unit : converted_) {
    if (column_->convert(1, *unit) == 1) continue;  // a price keeps its currency
    if (column_->name == "time_h") continue;        // a clock is used in seconds
    notes.push_back(fmt::format("converted from {} to {}", unit->name, column_->unit->name));
  }
  // Our own names for the elements and for fractions carry no unit either.
  if (outcome_.unit_assumed && column_->name_has_unit &&
      std::ranges::any_of(outcome_.cells.values, [](double value) { return has_value(value); })) {
    notes.push_back(fmt::format("no unit is given; read as {}", column_->unit->name));
  }
  const auto count = [&](std::size_t cells, std::string_view what) {
    if (cells > 0) notes.push_back(fmt::format("{} value{} {}", cells, cells > 1 ? "s" : "", what));
  };
  count(counts_.below, "below a detection limit, taken as half the limit");
  count(counts_.undetected, "not detected, taken as 0");
  count(counts_.undetermined, "not detected or not determined, taken as unknown; type 0 if absent");
  count(counts_.flagged, "with a flag such as *, taken without it");
  count(counts_.spreads, "with ±, taken as one standard deviation");
  count(counts_.ranges, "given as a range, taken at its middle");
  count(outcome_.remainders.size(), "given as the remainder, taken as 100 less the others");
}

NumberColumn::Outcome NumberColumn::finish(Marks file) {
  if (!marks_.any()) marks_ = file;
  finishing_ = true;
  for (const Cell& cell : waiting_) read(cell);
  if (stated_ == nullptr && converted_.size() == 1) outcome_.unit = converted_.front();
  write_notes();
  return std::move(outcome_);
}

}  // namespace remelt::io
