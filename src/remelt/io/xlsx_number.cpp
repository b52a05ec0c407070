#include "remelt/io/xlsx_number.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ctime>
#include <iterator>
#include <ranges>

#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io::xlsx {
namespace {

constexpr std::int64_t ms_a_day = 86'400'000;

/// Takes the text up to a mark, and the mark.
std::string_view take_until(std::string_view& code, char mark) {
  const std::string_view taken = code.substr(0, code.find(mark));
  code.remove_prefix(std::min(taken.size() + 1, code.size()));
  return taken;
}

void drop_if_ornament(std::string& text) {
  const std::string_view core = trim(text);
  if (core.empty() || core == "$" || core == "€" || core == "£" || core == "¥") text.clear();
}

void append_clock(std::string& out, std::int64_t ms) {
  fmt::format_to(std::back_inserter(out), FMT_COMPILE("{:02}:{:02}:{:02}"), ms / 3'600'000,
                 ms / 60'000 % 60, ms / 1000 % 60);
  if (ms % 1000 != 0) out += fmt::format(".{:03}", ms % 1000);
}

void append_date(std::string& out, std::int64_t day, bool from_1904) {
  // The 1900 system counts a 29 February 1900, as day 60.
  const std::int64_t day_of_1970 = from_1904 ? 24'107 : day < 60 ? 25'568 : 25'569;
  const std::time_t seconds = (day - day_of_1970) * 86'400;
  std::tm date{};
  ::gmtime_r(&seconds, &date);
  fmt::format_to(std::back_inserter(out), FMT_COMPILE("{}-{:02}-{:02}"), date.tm_year + 1900,
                 date.tm_mon + 1, date.tm_mday);
}

}  // namespace

std::string_view NumberFormat::built_in(unsigned id) {
  const auto within = [&](unsigned low, unsigned high) { return id >= low && id <= high; };
  if (id == 2 || id == 4) return "0.00";
  if (id == 9) return "0%";
  if (id == 10) return "0.00%";
  if (id == 22) return "d h";
  if (id == 46) return "[h]";
  if (within(18, 21) || within(32, 33) || within(45, 47)) return "h";
  return within(14, 17) || within(27, 36) || within(50, 58) ? "d" : "";
}

NumberFormat::NumberFormat(std::string_view code, bool counts_from_1904)
    : from_1904_(counts_from_1904) {
  code = code.substr(0, longest_code);
  // Only the first section counts: the others dress negatives, zeros and text.
  while (!code.empty() && code[0] != ';') {
    if (lower_case(code.substr(0, 7)) == "general") {
      read_placeholder('#');
      code.remove_prefix(7);
      continue;
    }
    const char c = code[0];
    code.remove_prefix(1);
    const std::string_view next = code.substr(0, 1);
    const char letter = places_ == 0 ? to_lower(c) : '\0';
    if (c == '"') {
      suffix_ += take_until(code, '"');
    } else if (c == '[') {
      read_brackets(take_until(code, ']'));
    } else if (c == '\\' || c == '_' || c == '*') {  // a literal, a gap and a fill
      std::size_t size = next.size();
      while (size < code.size() && is_continuation(code[size])) ++size;
      if (c == '\\') suffix_ += code.substr(0, size);
      code.remove_prefix(size);
    } else if (c == '0' || c == '#' || c == '?' || c == '@') {
      read_placeholder(c);
    } else if (c == '.') {
      past_point_ = true;
    } else if (c == ',') {
      bare_ |= next.find_first_of("0#?") != 0;
    } else if (letter == 'y' || letter == 'd') {
      date_ = true;
    } else if (letter == 'h' || letter == 's') {
      time_ = true;
    } else if (letter == 'm') {
      month_or_minute_ = true;
    } else {
      bare_ |= (c == '/' && next.find_first_of("?#123456789") == 0) ||
               (to_lower(c) == 'e' && (next == "+" || next == "-"));
      percent_ |= c == '%';
      suffix_ += c;
    }
  }
  date_ |= month_or_minute_ && !time_;
  drop_if_ornament(prefix_);
  drop_if_ornament(suffix_);
  if (bare_ || places_ == 0) {
    prefix_.clear();
    suffix_ = percent_ ? "%" : "";
    infixes_.clear();
    whole_zeros_ = decimal_zeros_ = 0;
  }
}

void NumberFormat::read_brackets(std::string_view inside) {
  bare_ |= inside.find_first_of("<>=") == 0;
  if (!inside.empty() && inside.find_first_not_of("hmsHMS") == std::string_view::npos) {
    time_ = elapsed_ = true;
  }
}

void NumberFormat::read_placeholder(char placeholder) {
  if (places_++ == 0) {
    prefix_ = suffix_;
  } else if (!past_point_ && !trim(suffix_).empty()) {
    infixes_.emplace_back(0, suffix_);
  }
  suffix_.clear();
  if (placeholder == '0') ++(past_point_ ? decimal_zeros_ : whole_zeros_);
  for (auto& [after, text] : infixes_) after += past_point_ ? 0 : 1;
}

bool NumberFormat::append_moment(std::string& out, double days) const {
  constexpr double days_to_year_10000 = 2'958'466;
  if (std::abs(days) >= days_to_year_10000) return false;
  const std::int64_t ms = std::llround(std::abs(days) * ms_a_day);
  // Whatever it shows, a clock in the first year holds no date, but may have run past midnight.
  if (elapsed_ || (time_ && days < 366)) {
    if (days < 0) out += '-';
    append_clock(out, ms);
    return true;
  }
  if (days < 0) return false;
  append_date(out, ms / ms_a_day, from_1904_);
  if (time_ || ms % ms_a_day != 0) append_clock(out += ' ', ms % ms_a_day);
  return true;
}

bool NumberFormat::append(std::string& out, double value) const {
  if (date_ || time_) {
    if (append_moment(out, value)) return false;
    append_number(out, value);
    return true;
  }
  if (!prefix_.empty()) out += prefix_;
  const std::size_t begin = out.size() + (value < 0 ? 1 : 0);
  // 15 digits, as a spreadsheet shows, undo the rounding of the product.
  append_number(out, percent_ ? 100 * value : value, percent_ ? Digits::significant(15) : Digits());
  if ((whole_zeros_ > 1 || decimal_zeros_ > 0 || !infixes_.empty()) && out.size() > begin &&
      out.find('e', begin) == std::string::npos) {
    const std::size_t point = std::min(out.find('.', begin), out.size());
    if (decimal_zeros_ > 0) {
      if (point == out.size()) out += '.';
      out.resize(std::max(out.size(), point + 1 + decimal_zeros_), '0');
    }
    const std::size_t whole = std::max(point - begin, whole_zeros_);
    out.insert(begin, whole - (point - begin), '0');
    for (const auto& [after, text] : std::views::reverse(infixes_)) {
      if (after < whole) out.insert(begin + whole - after, text);
    }
  }
  if (!suffix_.empty()) out += suffix_;
  return true;
}

}  // namespace remelt::io::xlsx
