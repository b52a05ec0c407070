#include "remelt/io/log_clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/log_dates.hpp"
#include "remelt/io/log_times.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr double longest_night_step = 6 * hour;  // a longer step back is no midnight
constexpr double longest_adjustment = 120;       // of a clock that is set right [s]

/// Throws InputError with the doubt.
class ClockReader {
 public:
  ClockReader(const Grid& grid, const LogLayout& layout, std::vector<std::size_t>& rows)
      : rows_(rows), cells_{grid, layout, rows}, shown_(read_times(cells_)) {}

  LogClock read() && {
    clock_.unit = shown_.unit;
    put_oldest_first();
    std::vector<double> steps;
    for (std::size_t i = 1; i < shown_.seconds.size(); ++i) {
      if (shown_.seconds[i] > shown_.seconds[i - 1])
        steps.push_back(shown_.seconds[i] - shown_.seconds[i - 1]);
    }
    std::ranges::nth_element(steps, steps.begin() + (std::ssize(steps) / 2));
    if (!steps.empty()) usual_step_ = steps[steps.size() / 2];
    clock_.seconds.push_back(0);
    clock_.origin = shown_.seconds[0];
    double shift = -shown_.seconds[0];
    for (std::size_t i = 1; i < shown_.seconds.size(); ++i) {
      shift += correction(i);
      clock_.seconds.push_back(
          std::max(clock_.seconds.back(), std::round((shown_.seconds[i] + shift) * 1e6) / 1e6));
    }
    if (clock_.seconds.back() == 0) cells_.refuse(0, "no time passes: export the times in full");
    return std::move(clock_);
  }

 private:
  void put_oldest_first() {
    long balance = 0;
    for (std::size_t i = 1; i < shown_.seconds.size(); ++i) {
      double step = shown_.seconds[i] - shown_.seconds[i - 1];
      const bool passes_midnight =
          shown_.is_wall_clock && !shown_.has_dates && std::abs(step) > day - longest_night_step;
      if (passes_midnight) step = -step;
      balance += (step > 0 ? 1 : 0) - (step < 0 ? 1 : 0);
    }
    if (balance >= 0) return;
    std::ranges::reverse(shown_.seconds);
    std::ranges::reverse(rows_);
    clock_.notes.emplace_back("The newest reading is first, so the rows are read from the bottom.");
  }

  /// What must be added to the clock from a row on [s].
  double correction(std::size_t i) {
    const double step = shown_.seconds[i] - shown_.seconds[i - 1];
    const double time_of_day = shown_.seconds[i] - (day * std::floor(shown_.seconds[i] / day));
    const auto is_usual = [&](double seconds) {
      return seconds >= 0 && seconds <= 1.5 * usual_step_;
    };
    const auto note = [&](std::string_view change) {
      clock_.notes.push_back(fmt::format("Line {}: the clocks {} at {}, which is allowed for.",
                                         cells_.grid.rows[rows_[i]].line, change,
                                         cite(cells_.at(i))));
    };
    if (cells_.layout.clock.has_stamps && step < longest_night_step - day && step >= -day) {
      // A date that is written once stays behind at midnight.
      if (shown_.has_dates) late_days_ += day;
      return day;
    }
    if (late_days_ > 0 && step >= day) return -std::exchange(late_days_, 0);
    if (shown_.is_wall_clock && !shown_.has_zones && time_of_day <= 5 * hour) {
      // The autumn change repeats an hour, so an hourly log shows one time twice.
      if (is_usual(step + hour) && (step < 0 || usual_step_ == hour)) {
        note("went back an hour");
        return hour;
      }
      if (step > hour && is_usual(step - hour) && !is_usual(step)) {
        if (shown_.has_dates && skips_hour(shown_.seconds[i - 1], shown_.seconds[i])) {
          note("went forward an hour");
          return -hour;
        }
        if (!shown_.has_dates && time_of_day >= 3 * hour && time_of_day - step < 2 * hour) {
          cells_.refuse(
              i, "the hour from 2:00 is missing, by a gap or by summer time: export the dates too");
        }
      }
    }
    if (step < 0 && shown_.has_dates && step >= -longest_adjustment && !was_adjusted_) {
      was_adjusted_ = true;
      note(fmt::format("went back {:g} s", -step));
    } else if (step < 0) {
      cells_.refuse(i,
                    fmt::format("time runs backwards from {} to {}: keep one run, in order of time",
                                cite(cells_.at(i - 1)), cite(cells_.at(i))));
    }
    return 0;
  }

  std::vector<std::size_t>& rows_;
  ClockCells cells_;
  ShownTimes shown_;
  LogClock clock_;
  double usual_step_ = 0;
  double late_days_ = 0;  // [s]
  bool was_adjusted_ = false;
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

LogClock read_clock(const Grid& grid, const LogLayout& layout, std::vector<std::size_t>& rows) {
  try {
    return layout.selector ? merge_runs(grid, layout, rows)
                           : ClockReader(grid, layout, rows).read();
  } catch (const InputError& doubt) {
    return {.doubt = doubt.what()};
  }
}

}  // namespace remelt::io
