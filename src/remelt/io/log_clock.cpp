#include "remelt/io/log_clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/log_dates.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr double longest_night_step = 6 * hour;  // a longer step back is no midnight
constexpr double longest_adjustment = 120;       // of a clock that is set right [s]

/// Throws InputError with the doubt.
class ClockReader {
 public:
  ClockReader(const Grid& grid, const LogLayout& layout, std::vector<std::size_t>& rows)
      : grid_(grid), layout_(layout), rows_(rows), header_(layout.headers[layout.clock.column]) {}

  LogClock read() && {
    layout_.clock.has_stamps ? read_stamps() : read_numbers();
    put_oldest_first();
    std::vector<double> steps;
    for (std::size_t i = 1; i < times_.size(); ++i) {
      if (times_[i] > times_[i - 1]) steps.push_back(times_[i] - times_[i - 1]);
    }
    std::ranges::nth_element(steps, steps.begin() + (std::ssize(steps) / 2));
    if (!steps.empty()) usual_step_ = steps[steps.size() / 2];
    clock_.seconds.push_back(0);
    clock_.origin = times_[0];
    double shift = -times_[0];
    for (std::size_t i = 1; i < times_.size(); ++i) {
      shift += correction(i);
      clock_.seconds.push_back(
          std::max(clock_.seconds.back(), std::round((times_[i] + shift) * 1e6) / 1e6));
    }
    if (clock_.seconds.back() == 0) refuse(0, "no time passes: export the times in full");
    return std::move(clock_);
  }

 private:
  [[nodiscard]] std::string_view cell(std::size_t i) const {
    return grid_.at(rows_[i], layout_.clock.column);
  }

  [[noreturn]] void refuse(std::size_t i, std::string_view problem) const {
    throw InputError(fmt::format("line {}, column {}: {}", grid_.rows[rows_[i]].line,
                                 printable(header_), problem));
  }

  void read_numbers() {
    const Unit* unit = layout_.clock.words.unit;
    const bool grouped = (unit == nullptr || unit->scale < hour) && groups_thousands();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const TypedNumber number = scan_number(cell(i)).value_or(TypedNumber());
      const Unit* const own =
          number.unit.empty() ? layout_.clock.words.unit : time_unit(number.unit);
      const double value = grouped ? value_or(number.if_grouped, number.value) : number.value;
      if (unit == nullptr) unit = own;
      times_.push_back(value * (own == nullptr ? scale_of_bare(i, value) : own->scale));
    }
    if (unit != nullptr) clock_.unit = unit->name;
  }

  /// Only the counts that computers keep dates in need no unit.
  double scale_of_bare(std::size_t i, double value) {
    constexpr double serial_1970 = 25569;  // in a spreadsheet's days
    const auto is_this_century = [](double seconds) { return seconds > 9e8 && seconds < 4.2e9; };
    clock_.unit = "date and time";
    if (is_this_century(value)) return 1;
    if (is_this_century(value / 1000)) return 1e-3;
    if (layout_.clock.words.kind == ClockWords::Kind::date &&
        is_this_century((value - serial_1970) * day)) {
      return day;
    }
    refuse(i, fmt::format("the times have no unit: head them \"Time (min)\", or give --map "
                          "\"{}=time_min\", time_s or time_h",
                          printable(header_)));
  }

  /// Whether 1,800 is 1800, by the decimal mark that the other cells show.
  [[nodiscard]] bool groups_thousands() const {
    std::size_t doubtful = rows_.size();
    char mark = 0;
    bool has_whole = false;
    bool has_zeros = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const TypedNumber number = scan_number(cell(i)).value_or(TypedNumber());
      if (grid_.is_stored_number(rows_[i], layout_.clock.column)) return false;
      if (has_value(number.if_grouped)) {
        doubtful = i;
        mark = number.decimal_mark;
      } else if (number.decimal_mark != 0) {
        return shows_other_mark(number.decimal_mark);
      }
      has_whole |= number.decimal_mark == 0;
      has_zeros |= number.decimal_mark != 0 && cell(i).ends_with('0');
    }
    // Decimals that end in 0 have a fixed width, which a whole number would have too.
    if (mark == 0 || (has_whole && has_zeros)) return mark != 0;
    if (mark == '.' && grid_.separator == ',') return false;
    for (const std::size_t row : rows_) {
      const auto number = scan_number(grid_.at(row, layout_.channels[0].column));
      if (number && number->decimal_mark != 0) return number->decimal_mark != mark;
    }
    refuse(doubtful, fmt::format("the mark in {} may group thousands: write the times without it",
                                 cite(cell(doubtful))));
  }

  [[nodiscard]] bool shows_other_mark(char decimal_mark) const {
    return std::ranges::any_of(rows_, [&](std::size_t row) {
      const auto number = scan_number(grid_.at(row, layout_.clock.column));
      return number && has_value(number->if_grouped) && number->decimal_mark != decimal_mark;
    });
  }

  void read_stamps() {
    std::vector<Stamp> stamps;
    stamps.reserve(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      Stamp stamp = scan_stamp(cell(i)).value_or(Stamp());
      if (layout_.date) {
        const Stamp date = scan_stamp(grid_.at(rows_[i], layout_.date->column)).value_or(Stamp());
        stamp = {date.date, date.has_date, date.date_order, stamp.seconds, false, stamp.zone};
      }
      has_dates_ |= stamp.has_date;
      has_zones_ |= has_value(stamp.zone);
      stamps.push_back(stamp);
    }
    const bool minutes = is_minutes(stamps);
    clock_.unit = has_dates_ ? "date and time" : (minutes ? "m:ss" : "h:mm:ss");
    is_wall_clock_ = has_dates_ || (layout_.clock.words.kind != ClockWords::Kind::elapsed &&
                                    stamps.front().seconds > 0 && stamps.back().seconds > 0);
    times_ = has_dates_ ? midnights(stamps) : std::vector<double>(stamps.size());
    for (std::size_t i = 0; i < stamps.size(); ++i) {
      times_[i] +=
          (value_or(stamps[i].seconds, 0) / (minutes ? 60 : 1)) - value_or(stamps[i].zone, 0);
    }
  }

  /// Whether 1:30 is m:ss. With no unit it is h:mm, unless a paint bake would look the same.
  [[nodiscard]] bool is_minutes(const std::vector<Stamp>& stamps) const {
    if (!std::ranges::all_of(stamps, &Stamp::may_be_minutes)) return false;
    if (const Unit* const unit = layout_.clock.words.unit) return unit->scale < hour;
    const double last = std::ranges::max(stamps, {}, &Stamp::seconds).seconds;
    const bool from_zero = stamps.front().seconds == 0 || stamps.back().seconds == 0;
    const bool ends_last = stamps.front().seconds == last || stamps.back().seconds == last;
    if (last > day || (from_zero && ends_last && last >= 15 * hour)) {
      refuse(stamps.size() - 1,
             fmt::format("{} may be h:mm or m:ss: give --map \"{}=time_h\" or time_min",
                         cite(cell(stamps.size() - 1)), printable(header_)));
    }
    return false;
  }

  [[nodiscard]] std::vector<double> midnights(const std::vector<Stamp>& stamps) const {
    const ClockColumn column = layout_.date.value_or(layout_.clock);
    Dates dates = read_dates(stamps, column.words.date_order);
    if (dates.impossible) refuse(*dates.impossible, "there is no such date: correct it");
    if (dates.ambiguous) {
      refuse(*dates.ambiguous,
             fmt::format("the date may have the day or the month first: give --map "
                         "\"{}=date_dmy\" or date_mdy",
                         printable(layout_.headers[column.column])));
    }
    return std::move(dates.midnights);
  }

  void put_oldest_first() {
    long balance = 0;
    for (std::size_t i = 1; i < times_.size(); ++i) {
      double step = times_[i] - times_[i - 1];
      const bool passes_midnight =
          is_wall_clock_ && !has_dates_ && std::abs(step) > day - longest_night_step;
      if (passes_midnight) step = -step;
      balance += (step > 0 ? 1 : 0) - (step < 0 ? 1 : 0);
    }
    if (balance >= 0) return;
    std::ranges::reverse(times_);
    std::ranges::reverse(rows_);
    clock_.notes.emplace_back("The newest reading is first, so the rows are read from the bottom.");
  }

  /// What must be added to the clock from a row on [s].
  double correction(std::size_t i) {
    const double step = times_[i] - times_[i - 1];
    const double time_of_day = times_[i] - (day * std::floor(times_[i] / day));
    const auto is_usual = [&](double seconds) {
      return seconds >= 0 && seconds <= 1.5 * usual_step_;
    };
    const auto note = [&](std::string_view change) {
      clock_.notes.push_back(fmt::format("Line {}: the clocks {} at {}, which is allowed for.",
                                         grid_.rows[rows_[i]].line, change, cite(cell(i))));
    };
    if (layout_.clock.has_stamps && step < longest_night_step - day && step >= -day) {
      // A date that is written once stays behind at midnight.
      if (has_dates_) late_days_ += day;
      return day;
    }
    if (late_days_ > 0 && step >= day) return -std::exchange(late_days_, 0);
    if (is_wall_clock_ && !has_zones_ && time_of_day <= 5 * hour) {
      // The autumn change repeats an hour, so an hourly log shows one time twice.
      if (is_usual(step + hour) && (step < 0 || usual_step_ == hour)) {
        note("went back an hour");
        return hour;
      }
      if (step > hour && is_usual(step - hour) && !is_usual(step)) {
        if (has_dates_ && skips_hour(times_[i - 1], times_[i])) {
          note("went forward an hour");
          return -hour;
        }
        if (!has_dates_ && time_of_day >= 3 * hour && time_of_day - step < 2 * hour) {
          refuse(i,
                 "the hour from 2:00 is missing, by a gap or by summer time: export the dates too");
        }
      }
    }
    if (step < 0 && has_dates_ && step >= -longest_adjustment && !was_adjusted_) {
      was_adjusted_ = true;
      note(fmt::format("went back {:g} s", -step));
    } else if (step < 0) {
      refuse(i, fmt::format("time runs backwards from {} to {}: keep one run, in order of time",
                            cite(cell(i - 1)), cite(cell(i))));
    }
    return 0;
  }

  const Grid& grid_;
  const LogLayout& layout_;
  std::vector<std::size_t>& rows_;
  std::string_view header_;
  LogClock clock_;
  std::vector<double> times_;  // as the clock shows them [s]
  double usual_step_ = 0;
  double late_days_ = 0;  // [s]
  bool has_dates_ = false;
  bool has_zones_ = false;
  bool was_adjusted_ = false;
  bool is_wall_clock_ = false;
};

/// Each channel's rows, if one channel follows another; otherwise all the rows as one run.
std::vector<std::vector<std::size_t>> runs_of(const Grid& grid, std::size_t selector,
                                              const std::vector<std::size_t>& rows) {
  std::vector<std::vector<std::size_t>> runs;
  std::set<std::string_view> seen;
  for (const std::size_t row : rows) {
    const std::string_view label = grid.at(row, selector);
    if (runs.empty() || label != grid.at(runs.back().back(), selector)) {
      if (!seen.insert(label).second) return {rows};
      runs.emplace_back();
    }
    runs.back().push_back(row);
  }
  std::erase_if(runs, [](const auto& run) { return run.size() < 2; });
  return runs.empty() ? std::vector<std::vector<std::size_t>>{rows} : runs;
}

/// Reads each channel's clock by itself, so that midnight and summer time are found in each.
LogClock merge_runs(const Grid& grid, const LogLayout& layout, std::vector<std::size_t>& rows) {
  LogClock merged;
  std::vector<std::pair<double, std::size_t>> timed;
  for (std::vector<std::size_t>& run : runs_of(grid, *layout.selector, rows)) {
    const LogClock clock = ClockReader(grid, layout, run).read();
    if (timed.empty()) merged = clock;
    double offset = clock.origin - merged.origin;
    if (clock.unit == "h:mm:ss" && std::abs(offset) > day - longest_night_step) {
      offset = std::remainder(offset, day);
    }
    for (std::size_t i = 0; i < run.size(); ++i)
      timed.emplace_back(clock.seconds[i] + offset, run[i]);
  }
  std::ranges::sort(timed);
  merged.seconds.clear();
  rows.clear();
  for (const auto& [time, row] : timed) {
    merged.seconds.push_back(time - timed.front().first);
    rows.push_back(row);
  }
  return merged;
}

}  // namespace

bool has_time(const Grid& grid, const LogLayout& layout, std::size_t row) {
  const std::string_view cell = grid.at(row, layout.clock.column);
  if (layout.clock.has_stamps) return scan_stamp(cell).has_value();
  const auto number = scan_number(cell);
  return number && (number->unit.empty() || time_unit(number->unit) != nullptr);
}

LogClock read_clock(const Grid& grid, const LogLayout& layout, std::vector<std::size_t>& rows) {
  try {
    return layout.selector ? merge_runs(grid, layout, rows)
                           : ClockReader(grid, layout, rows).read();
  } catch (const InputError& doubt) {
    return {.doubt = doubt.what()};
  }
}

}  // namespace remelt::io
