#include "remelt/io/log_times.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/io/log_dates.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

bool shows_other_mark(const ClockCells& cells, char decimal_mark) {
  return std::ranges::any_of(cells.rows, [&](std::size_t row) {
    const auto number = scan_number(cells.grid.at(row, cells.layout.clock.column));
    return number && has_value(number->if_grouped) && number->decimal_mark != decimal_mark;
  });
}

/// Whether 1,800 is 1800, by the decimal mark that the other cells show.
bool groups_thousands(const ClockCells& cells) {
  std::size_t doubtful = cells.rows.size();
  char mark = 0;
  bool has_whole = false;
  bool has_zeros = false;
  for (std::size_t i = 0; i < cells.rows.size(); ++i) {
    const TypedNumber number = scan_number(cells.at(i)).value_or(TypedNumber());
    if (cells.grid.is_stored_number(cells.rows[i], cells.layout.clock.column)) return false;
    if (has_value(number.if_grouped)) {
      doubtful = i;
      mark = number.decimal_mark;
    } else if (number.decimal_mark != 0) {
      return shows_other_mark(cells, number.decimal_mark);
    }
    has_whole |= number.decimal_mark == 0;
    has_zeros |= number.decimal_mark != 0 && cells.at(i).ends_with('0');
  }
  // Decimals that end in 0 have a fixed width, which a whole number would have too.
  if (mark == 0 || (has_whole && has_zeros)) return mark != 0;
  if (mark == '.' && cells.grid.separator == ',') return false;
  for (const std::size_t row : cells.rows) {
    const auto number = scan_number(cells.grid.at(row, cells.layout.channels[0].column));
    if (number && number->decimal_mark != 0) return number->decimal_mark != mark;
  }
  cells.refuse(doubtful,
               fmt::format("the mark in {} may group thousands: write the times without it",
                           cite(cells.at(doubtful))));
}

/// Only the counts that computers keep dates in need no unit.
double scale_of_bare(const ClockCells& cells, std::size_t i, double value) {
  constexpr double serial_1970 = 25569;  // in a spreadsheet's days
  const auto is_this_century = [](double seconds) { return seconds > 9e8 && seconds < 4.2e9; };
  if (is_this_century(value)) return 1;
  if (is_this_century(value / 1000)) return 1e-3;
  if (cells.layout.clock.words.kind == ClockWords::Kind::date &&
      is_this_century((value - serial_1970) * day)) {
    return day;
  }
  cells.refuse(i, fmt::format("the times have no unit: head them \"Time (min)\", or give --map "
                              "\"{}=time_min\", time_s or time_h",
                              cells.header()));
}

ShownTimes read_numbers(const ClockCells& cells) {
  ShownTimes shown;
  const Unit* unit = cells.layout.clock.words.unit;
  const bool grouped = (unit == nullptr || unit->scale < hour) && groups_thousands(cells);
  for (std::size_t i = 0; i < cells.rows.size(); ++i) {
    const TypedNumber number = scan_number(cells.at(i)).value_or(TypedNumber());
    const Unit* const own =
        number.unit.empty() ? cells.layout.clock.words.unit : time_unit(number.unit);
    const double value = grouped ? value_or(number.if_grouped, number.value) : number.value;
    if (unit == nullptr) unit = own;
    shown.seconds.push_back(value * (own == nullptr ? scale_of_bare(cells, i, value) : own->scale));
  }
  shown.unit = unit == nullptr ? "date and time" : unit->name;
  return shown;
}

/// Whether 1:30 is m:ss. With no unit it is h:mm, unless a paint bake would look the same.
bool is_minutes(const ClockCells& cells, const std::vector<Stamp>& stamps) {
  if (!std::ranges::all_of(stamps, &Stamp::may_be_minutes)) return false;
  if (const Unit* const unit = cells.layout.clock.words.unit) return unit->scale < hour;
  const double last = std::ranges::max(stamps, {}, &Stamp::seconds).seconds;
  const bool from_zero = stamps.front().seconds == 0 || stamps.back().seconds == 0;
  const bool ends_last = stamps.front().seconds == last || stamps.back().seconds == last;
  if (last > day || (from_zero && ends_last && last >= 15 * hour)) {
    cells.refuse(stamps.size() - 1,
                 fmt::format("{} may be h:mm or m:ss: give --map \"{}=time_h\" or time_min",
                             cite(cells.at(stamps.size() - 1)), cells.header()));
  }
  return false;
}

std::vector<double> midnights(const ClockCells& cells, const std::vector<Stamp>& stamps) {
  const ClockColumn column = cells.layout.date.value_or(cells.layout.clock);
  Dates dates = read_dates(stamps, column.words.date_order);
  if (dates.impossible) cells.refuse(*dates.impossible, "there is no such date: correct it");
  if (dates.ambiguous) {
    cells.refuse(*dates.ambiguous,
                 fmt::format("the date may have the day or the month first: give --map "
                             "\"{}=date_dmy\" or date_mdy",
                             printable(cells.layout.headers[column.column])));
  }
  return std::move(dates.midnights);
}

ShownTimes read_stamps(const ClockCells& cells) {
  ShownTimes shown;
  std::vector<Stamp> stamps;
  stamps.reserve(cells.rows.size());
  for (std::size_t i = 0; i < cells.rows.size(); ++i) {
    Stamp stamp = scan_stamp(cells.at(i)).value_or(Stamp());
    if (cells.layout.date) {
      const Stamp date =
          scan_stamp(cells.grid.at(cells.rows[i], cells.layout.date->column)).value_or(Stamp());
      stamp = {date.date, date.has_date, date.date_order, stamp.seconds, false, stamp.zone};
    }
    shown.has_dates |= stamp.has_date;
    shown.has_zones |= has_value(stamp.zone);
    stamps.push_back(stamp);
  }
  const bool minutes = is_minutes(cells, stamps);
  shown.unit = shown.has_dates ? "date and time" : (minutes ? "m:ss" : "h:mm:ss");
  shown.is_wall_clock =
      shown.has_dates || (cells.layout.clock.words.kind != ClockWords::Kind::elapsed &&
                          stamps.front().seconds > 0 && stamps.back().seconds > 0);
  shown.seconds = shown.has_dates ? midnights(cells, stamps) : std::vector<double>(stamps.size());
  for (std::size_t i = 0; i < stamps.size(); ++i) {
    shown.seconds[i] +=
        (value_or(stamps[i].seconds, 0) / (minutes ? 60 : 1)) - value_or(stamps[i].zone, 0);
  }
  return shown;
}

}  // namespace

bool has_time(const Grid& grid, const LogLayout& layout, std::size_t row) {
  const std::string_view cell = grid.at(row, layout.clock.column);
  if (layout.clock.has_stamps) return scan_stamp(cell).has_value();
  const auto number = scan_number(cell);
  return number && (number->unit.empty() || time_unit(number->unit) != nullptr);
}

std::string ClockCells::header() const { return printable(layout.headers[layout.clock.column]); }

void ClockCells::refuse(std::size_t i, std::string_view problem) const {
  throw InputError(
      fmt::format("line {}, column {}: {}", grid.rows[rows[i]].line, header(), problem));
}

ShownTimes read_times(const ClockCells& cells) {
  return cells.layout.clock.has_stamps ? read_stamps(cells) : read_numbers(cells);
}

}  // namespace remelt::io
