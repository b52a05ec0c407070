#include "remelt/io/log_dates.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "remelt/io/log_words.hpp"

namespace remelt::io {
namespace {

namespace chrono = std::chrono;

/// Days since 1970; no_value if there is no such date.
double day_number(const Stamp& stamp, std::string_view order) {
  if (!stamp.date_order.empty()) order = stamp.date_order;
  const auto field = [&](char name) { return stamp.date.at(order.find(name)); };
  if (field('d') > 31 || field('m') > 12 || field('y') > 9999) return no_value;
  const chrono::year_month_day date =
      chrono::year(field('y') + (field('y') < 100 ? 2000 : 0)) / field('m') / field('d');
  return date.ok() ? static_cast<double>(chrono::sys_days(date).time_since_epoch().count())
                   : no_value;
}

}  // namespace

bool skips_hour(double from, double to) {
  const double midnight = day * std::floor(to / day);
  const chrono::sys_days today(chrono::days(static_cast<long>(midnight / day)));
  const chrono::year_month_day date(today);
  return chrono::weekday(today) == chrono::Sunday &&
         std::ranges::any_of(calendar().summer_times, [&](const Calendar::SummerTime& rule) {
           return date.month() == chrono::month(rule.month) &&
                  static_cast<unsigned>(date.day()) - rule.from_day < 7 &&
                  std::ranges::any_of(
                      rule.hours,
                      [&](double skipped) {
                        return from <= midnight + (skipped * hour) &&
                               to >= midnight + ((skipped + 1) * hour);
                      });
         });
}

Dates read_dates(std::span<const Stamp> stamps, std::string_view given_order) {
  std::vector<std::vector<double>> readings;
  std::size_t impossible = 0;
  for (const std::string_view order : {"dmy", "mdy", "ymd"}) {
    if (!given_order.empty() && order != given_order) continue;
    std::vector<double> days;
    double today = day_number(*std::ranges::find_if(stamps, &Stamp::has_date), order);
    for (const Stamp& stamp : stamps) {
      if (stamp.has_date) today = day_number(stamp, order);
      if (!has_value(today)) break;
      days.push_back(today * day);
    }
    impossible = std::max(impossible, days.size());
    if (days.size() == stamps.size()) readings.push_back(std::move(days));
  }
  if (readings.empty()) return {.impossible = impossible};
  const auto skip = [](const std::vector<double>& days) {
    return std::ranges::adjacent_find(days,
                                      [](double a, double b) { return std::abs(b - a) > day; });
  };
  // Of those that agree, one on a Sunday can explain a change of the clocks.
  const auto merit = [&](const std::vector<double>& days) {
    const double last = std::max(days.front(), days.back());
    return (skip(days) == days.end() ? 2 : 0) + (skips_hour(last, last + day - 1) ? 1 : 0);
  };
  std::vector<double>& best = *std::ranges::max_element(readings, {}, merit);
  if (skip(best) != best.end() && std::ranges::count(readings, best) < std::ssize(readings)) {
    return {.ambiguous = skip(best) - best.begin() + 1};
  }
  return {.midnights = std::move(best)};
}

}  // namespace remelt::io
