#include "remelt/io/log_stamp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "remelt/io/log_words.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

class StampScanner {
 public:
  explicit StampScanner(std::string_view text) : text_(text) {}

  std::optional<Stamp> scan() && {
    while (!text_.empty()) {
      const char c = text_.front();
      bool understood = true;
      if (is_digit(c)) {
        understood = take_digits();
      } else if (is_letter(c)) {
        understood = take_word();
      } else if ((c == '+' || c == '-') && has_value(stamp_.seconds)) {
        understood = take_offset();
      } else {
        understood = std::string_view(" ,./-_").find(c) != std::string_view::npos;
        if (fields_ == 1 && date_mark_ == 0) date_mark_ = c;
        text_.remove_prefix(1);
      }
      if (!understood) return std::nullopt;
    }
    if (!finish_date() || (!stamp_.has_date && !has_value(stamp_.seconds))) return std::nullopt;
    if (elapsed_days_ > 0) stamp_.seconds += elapsed_days_ * day;
    return stamp_;
  }

 private:
  static bool is_letter(char c) { return is_lower(c) || is_upper(c) || !is_ascii(c); }

  /// Whether one of these marks comes next, and a digit after it. If so, passes the mark.
  bool pass(std::string_view marks) {
    if (text_.size() < 2 || marks.find(text_[0]) == std::string_view::npos || !is_digit(text_[1])) {
      return false;
    }
    text_.remove_prefix(1);
    return true;
  }

  int take_number() {
    constexpr int most_digits = 9;
    int value = 0;
    for (digits_ = 0; !text_.empty() && is_digit(text_.front()); text_.remove_prefix(1)) {
      if (digits_ == most_digits) continue;
      value = (10 * value) + (text_.front() - '0');
      ++digits_;
    }
    return value;
  }

  bool take_digits() {
    const int value = take_number();
    if (pass(fields_ == 3 ? ":." : ":")) return take_time(value);
    if (fields_ == 3) return false;
    if (fields_ == 0 && digits_ == 4) stamp_.date_order = "ymd";
    stamp_.date[fields_++] = value;
    return true;
  }

  bool take_time(int hours) {
    if (has_value(stamp_.seconds)) return false;
    const int minutes = take_number();
    double seconds = 0;
    const bool has_seconds = pass(fields_ == 3 ? ":." : ":");
    if (has_seconds) seconds = take_number();
    if (pass(has_seconds ? ".,:" : ".,")) {
      const double fraction = take_number();
      seconds += fraction / std::pow(10, digits_) * (has_seconds ? 1 : 60);
    }
    stamp_.may_be_minutes = !has_seconds && fields_ == 0 && elapsed_days_ < 0;
    stamp_.seconds = (hours * hour) + (minutes * 60.0) + seconds;
    return minutes < 60 && seconds < 61;
  }

  bool take_offset() {
    const double sign = text_.front() == '-' ? -1 : 1;
    if (!pass("+-")) return false;
    int hours = take_number();
    int minutes = 0;
    if (digits_ > 2) {
      minutes = hours % 100;
      hours /= 100;
    } else if (pass(":")) {
      minutes = take_number();
    }
    stamp_.zone = sign * ((hours * hour) + (minutes * 60.0));
    return hours <= 14;
  }

  bool take_word() {
    std::string word;
    for (; !text_.empty() && is_letter(text_.front()); text_.remove_prefix(1)) {
      word += to_lower(text_.front());
    }
    if (word == "m" && has_value(stamp_.seconds)) return true;  // of p.m.
    if (word == "am" || word == "pm" || word == "a" || word == "p") {
      if (!(stamp_.seconds < 13 * hour)) return false;
      stamp_.seconds = std::fmod(stamp_.seconds, day / 2) + (word[0] == 'p' ? day / 2 : 0);
      stamp_.may_be_minutes = false;
      return true;
    }
    if (fields_ == 1 && (word == "d" || word == "day" || word == "days")) {
      elapsed_days_ = stamp_.date[--fields_];
      return true;
    }
    const Calendar& known = calendar();
    if (std::ranges::find(known.fillers, word) != known.fillers.end()) return true;
    if (const auto zone = known.zones.find(word); zone != known.zones.end()) {
      stamp_.zone = value_or(stamp_.zone, zone->second * hour);
      return true;
    }
    const auto month = std::ranges::find_if(known.months, [&](const auto& names) {
      return std::ranges::any_of(names, [&](const auto& name) { return word.starts_with(name); });
    });
    if (month == known.months.end() || fields_ > 1) return false;
    if (stamp_.date_order.empty()) stamp_.date_order = fields_ == 0 ? "mdy" : "dmy";
    stamp_.date[fields_++] = static_cast<int>(month - known.months.begin()) + 1;
    return true;
  }

  bool finish_date() {
    constexpr int least_compact = 1900'00'00;
    auto& [first, second, third] = stamp_.date;
    if (fields_ == 1 && first > least_compact && has_value(stamp_.seconds)) {
      stamp_.date = {first / 100'00, first / 100 % 100, first % 100};
      stamp_.date_order = "ymd";
    } else if (fields_ != 3) {
      return fields_ == 0;
    }
    if (second > 31 || first == 0 || second == 0) return false;  // 1.234.567 is a number
    if (stamp_.date_order.empty() && date_mark_ == '.' && second <= 12) stamp_.date_order = "dmy";
    // A spreadsheet gives a bare time the first days of its calendar.
    stamp_.has_date = std::max(first, third) < 1899 || std::max(first, third) > 1904;
    stamp_.may_be_minutes = false;
    return true;
  }

  std::string_view text_;
  Stamp stamp_;
  std::size_t fields_ = 0;  // of the date
  char date_mark_ = 0;
  int digits_ = 0;  // of the last number
  int elapsed_days_ = -1;
};

/// 20260319220000 or 20260319T220000 with marks between its fields; empty for any other cell.
std::string with_marks(std::string_view cell) {
  constexpr std::size_t date_digits = 8;
  constexpr std::size_t time_digits = 6;
  const bool has_mark = cell.size() == date_digits + 1 + time_digits &&
                        std::string_view("T_ -").find(cell[date_digits]) != std::string_view::npos;
  if (!cell.starts_with("20") || (cell.size() != date_digits + time_digits && !has_mark)) return {};
  const std::string_view date = cell.substr(0, date_digits);
  const std::string_view time = cell.substr(cell.size() - time_digits);
  if (!std::ranges::all_of(date, is_digit) || !std::ranges::all_of(time, is_digit)) return {};
  return fmt::format("{} {}:{}:{}", date, time.substr(0, 2), time.substr(2, 2), time.substr(4));
}

}  // namespace

std::optional<Stamp> scan_stamp(std::string_view cell) {
  constexpr std::size_t longest = 60;
  if (cell.size() > longest || cell.starts_with('-')) return std::nullopt;
  if (const std::string marked = with_marks(cell); !marked.empty())
    return StampScanner(marked).scan();
  if (std::ranges::all_of(cell, is_ascii)) return StampScanner(cell).scan();
  return StampScanner(plain_forms(cell)).scan();
}

}  // namespace remelt::io
