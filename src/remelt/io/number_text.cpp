#include "remelt/io/number_text.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

/// Reads a whole text as a finite number with a decimal point.
bool read_exactly(std::string_view text, double& value) {
  const char* const first = text.data();
  const char* const last = first + text.size();
  const auto [end, error] = std::from_chars(first, last, value);
  return error == std::errc() && end == last && std::isfinite(value);
}

std::size_t digits_at(std::string_view text, std::size_t from) {
  std::size_t end = from;
  while (end < text.size() && is_digit(text[end])) ++end;
  return end - from;
}

/// Whether digits without a sign begin as a first group of thousands does.
bool may_be_grouped(std::string_view digits) {
  const std::size_t lead = digits_at(digits, 0);
  return lead >= 1 && lead <= 3 && digits[0] != '0' && lead < digits.size() &&
         digits_at(digits, lead + 1) == 3;
}

/// Moves grouped digits from the start of text to plain. Returns the grouping mark, or 0.
char take_whole_part(std::string_view& text, std::string& plain) {
  const std::size_t lead = digits_at(text, 0);
  char mark = may_be_grouped(text) ? text[lead] : '\0';
  if (mark == '.' || mark == ',') {  // These group only if another mark follows.
    const std::string_view after = text.substr(lead + 4);
    if (!after.starts_with('.') && !after.starts_with(',')) mark = 0;
  } else if (mark != ' ' && mark != '\'') {
    mark = 0;
  }
  plain += text.substr(0, lead);
  text.remove_prefix(lead);
  while (mark != 0 && text.starts_with(mark) && digits_at(text, 1) == 3) {
    plain += text.substr(1, 3);
    text.remove_prefix(4);
  }
  return mark;
}

void take_exponent(std::string_view& text, std::string& plain) {
  if (text.size() < 2 || to_lower(text[0]) != 'e') return;
  const std::size_t from = text[1] == '+' || text[1] == '-' ? 2 : 1;
  const std::size_t count = digits_at(text, from);
  if (count == 0) return;
  plain += text.substr(0, from + count);
  text.remove_prefix(from + count);
}

/// Rewrites a number in the form that from_chars reads, and fills in its mark and unit.
std::string standard_form(std::string_view typed, TypedNumber& number, char& grouping) {
  const std::string forms = plain_forms(typed);
  std::string_view text = trim(forms);
  std::string plain = text.starts_with('-') ? "-" : "";
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  grouping = take_whole_part(text, plain);
  if (grouping == '.' || grouping == ',') number.decimal_mark = grouping == '.' ? ',' : '.';
  if ((text.starts_with('.') || text.starts_with(',')) && text[0] != grouping &&
      !text.starts_with("..")) {
    number.decimal_mark = text[0];
    const std::size_t count = digits_at(text, 1);
    plain.append(".").append(text.substr(1, count));
    text.remove_prefix(1 + count);
  }
  take_exponent(text, plain);
  number.unit = trim(text);
  return plain;
}

void note_doubt(std::string_view plain, TypedNumber& number) {
  if (plain.starts_with('-')) plain.remove_prefix(1);
  if (plain.size() > 4 && plain[plain.size() - 4] == '.' && may_be_grouped(plain)) {
    number.if_grouped = std::round(number.value * 1000);
  }
}

/// Removes the first of these that the text starts with, and returns it.
std::string_view take_prefix(std::string_view& text, std::initializer_list<std::string_view> all) {
  for (const std::string_view prefix : all) {
    if (!text.starts_with(prefix)) continue;
    text = trim(text.substr(prefix.size()));
    return prefix;
  }
  return {};
}

/// Splits what follows the first number into its unit, a joining sign and the second number.
void take_second(Expression& typed) {
  using Form = Expression::Form;
  static constexpr std::array<std::pair<std::string_view, Form>, 10> signs{{{"±", Form::spread},
                                                                            {"+/-", Form::spread},
                                                                            {"+-", Form::spread},
                                                                            {"...", Form::range},
                                                                            {"..", Form::range},
                                                                            {"…", Form::range},
                                                                            {"-", Form::range},
                                                                            {"~", Form::range},
                                                                            {"to", Form::range},
                                                                            {"bis", Form::range}}};
  const std::string_view rest = typed.first.unit;
  for (const auto& [sign, form] : signs) {
    const std::size_t at = rest.find(sign);
    if (at == std::string_view::npos) continue;
    const std::string_view unit = trim(rest.substr(0, at));
    if (form == Form::range && !unit.empty() && unit != "%" && unit != "ppm") continue;  // K s-1
    auto second = scan_number(trim(rest.substr(at + sign.size())));
    if (!second) continue;
    if (second->unit.empty()) second->unit = unit;
    typed.first.unit = unit.empty() ? second->unit : std::string(unit);
    typed.second = std::move(*second);
    typed.form = form;
    return;
  }
}

}  // namespace

std::optional<ShortNumber> scan_short_number(std::string_view text) {
  // Up to 15 digits and a power of ten are both exact, so their quotient is rounded correctly.
  static constexpr std::array<double, 15> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (text.empty() || text.size() > powers.size() || !is_digit(text.back())) return std::nullopt;
  std::int64_t digits = 0;
  ShortNumber number;
  std::size_t decimals = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_digit(text[i])) {
      digits = (10 * digits) + (text[i] - '0');
    } else if ((text[i] == '.' || text[i] == ',') && number.decimal_mark == 0) {
      number.decimal_mark = text[i];
      decimals = text.size() - 1 - i;
    } else {
      return std::nullopt;
    }
  }
  number.value = static_cast<double>(digits) / powers[decimals];
  if (decimals == 3 && may_be_grouped(text)) number.if_grouped = static_cast<double>(digits);
  return number;
}

std::optional<TypedNumber> scan_number(std::string_view text) {
  std::optional<TypedNumber> number(std::in_place);
  // A number with at most one mark needs no more than this.
  if (std::array<char, 32> copy{}; text.size() <= copy.size()) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const bool is_mark = text[i] == '.' || text[i] == ',';
      if (is_mark) number->decimal_mark = text[i];
      copy[i] = is_mark ? '.' : text[i];
    }
    if (const std::string_view plain(copy.data(), text.size());
        read_exactly(plain, number->value)) {
      note_doubt(plain, *number);
      return number;
    }
    number->decimal_mark = 0;
  }
  char grouping = 0;
  const std::string plain = standard_form(text, *number, grouping);
  if (!read_exactly(plain, number->value)) {
    number.reset();
  } else if (grouping == 0) {
    note_doubt(plain, *number);
  }
  return number;
}

std::optional<Expression> scan_expression(std::string_view text) {
  using Form = Expression::Form;
  if (auto number = scan_number(text); number && number->unit.empty()) {
    return Expression{.first = std::move(*number)};
  }
  const std::string forms = lower_case(plain_forms(text));
  std::string_view rest = trim(forms);
  const std::initializer_list<std::string_view> currencies{"€", "$", "£", "¥", "eur", "usd", "gbp"};
  Expression typed;
  if (!take_prefix(rest, {"<=", "<", "max.", "max"}).empty()) {
    typed.form = Form::below;
  } else if (!take_prefix(rest, {">=", ">", "min.", "min"}).empty()) {
    typed.form = Form::above;
  } else {
    typed.currency = take_prefix(rest, currencies);
  }
  auto first = scan_number(rest);
  if (!first) return std::nullopt;
  typed.first = std::move(*first);
  std::string& unit = typed.first.unit;
  if (typed.form != Form::plain) return typed;
  if (std::ranges::find(currencies, unit) != currencies.end()) {
    typed.currency = std::exchange(unit, "");
  } else if (unit.ends_with("max") || unit.ends_with("max.")) {
    unit = std::string(trim(std::string_view(unit).substr(0, unit.rfind("max"))));
    typed.form = Form::below;
  } else if (!unit.empty()) {
    take_second(typed);
  }
  return typed;
}

std::optional<double> scan_hours(std::string_view text) {
  double hours = 0;
  for (const double per_hour : {1, 60, 3600}) {
    const std::size_t count = digits_at(text, 0);
    double part = 0;
    if (!read_exactly(text.substr(0, count), part)) break;
    if (per_hour > 1 && (count != 2 || part >= 60)) break;
    hours += part / per_hour;
    if (count == text.size() && per_hour > 1) return hours;
    if (!text.substr(count).starts_with(':')) break;
    text.remove_prefix(count + 1);
  }
  return std::nullopt;
}

double without_rounding_error(double value) {
  // Contents, temperatures and strengths are spared the logarithm.
  double power = 0;
  const double scaled = std::abs(value) * 1e6;
  if (scaled >= 1 && scaled < 1e12) {
    auto whole = static_cast<std::int64_t>(1e18);
    for (auto rest = static_cast<std::int64_t>(scaled); rest > 0; rest /= 10) whole /= 10;
    power = static_cast<double>(whole);
  } else {
    power = std::pow(10.0, 11 - std::floor(std::log10(std::abs(value))));
  }
  return std::isnormal(power) ? std::round(value * power) / power : value;
}

std::optional<double> parse_number(std::string_view text) {
  const auto number = scan_number(text);
  if (!number || !number->unit.empty()) return std::nullopt;
  if (has_value(number->if_grouped) && number->decimal_mark == ',') return std::nullopt;
  return number->value;
}

void append_number(std::string& out, double value, Digits digits) {
  if (!std::isfinite(value)) return;
  std::array<char, 400> buffer;  // the largest double has 309 digits before the point
  char* begin = buffer.data();
  char* const limit = begin + buffer.size();
  const int count = std::clamp(digits.count, 0, 60);
  if (digits.kind == Digits::Kind::significant) {
    const auto rounded = std::to_chars(begin, limit, value, std::chars_format::general, count);
    std::from_chars(begin, rounded.ptr, value);
  }
  char* const end = digits.kind == Digits::Kind::decimals
                        ? std::to_chars(begin, limit, value, std::chars_format::fixed, count).ptr
                        : fmt::format_to(begin, FMT_COMPILE("{}"), value);
  if (*begin == '-' && std::all_of(begin + 1, end, [](char c) { return c == '0' || c == '.'; })) {
    ++begin;
  }
  out.append(begin, end - begin);
}

}  // namespace remelt::io
