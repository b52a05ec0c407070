#include "remelt/plan/ageing_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "remelt/core/error.hpp"

namespace remelt::plan {
namespace {

constexpr int window_step = 5;  // [K]

/// Both ends, and the multiples of a step between them. The step is in tenths of a degree.
std::vector<double> set_points(Span celsius, int tenths) {
  std::vector<double> points{celsius.low};
  for (int at = tenths * static_cast<int>(10 * celsius.low / tenths); at / 10.0 < celsius.high;
       at += tenths) {
    if (at / 10.0 > celsius.low) points.push_back(at / 10.0);
  }
  if (celsius.high > celsius.low) points.push_back(celsius.high);
  return points;
}

class Search {
 public:
  Search(const ChanceCurve& curve, const AgeingLimits& limits, Smoothness smoothness)
      : curve_(curve),
        limits_(limits),
        stepped_(smoothness == Smoothness::stepped),
        holds_(hold_grid(limits.hours, 1.25)) {}

  AgeingPlan run() && {
    for (const double celsius : set_points(limits_.celsius, 10 * window_step)) add_window(celsius);
    try_whole_degrees();
    if (!shortest_) {
      const Cycle best = likeliest();
      consider(best);
      if (!shortest_) return {.cycle = best};
    }
    // Between whole degrees, a gain of trees is a sliver that no oven could hold.
    if (!stepped_) try_tenths(*shortest_);

    add_window(shortest_->celsius);
    AgeingPlan plan{true, *shortest_};
    for (const auto& [celsius, spans] : window_) {
      for (const Span& hours : spans) plan.window.push_back({celsius, hours});
    }
    plan.latest_hours = plan.cycle.hours;
    for (const Span& hours : window_.at(plan.cycle.celsius)) {
      if (hours.low <= plan.cycle.hours) plan.latest_hours = std::max(hours.high, plan.cycle.hours);
    }
    return plan;
  }

 private:
  /// Sampled on the grid until this hold, and one more to show a peak just before it.
  AgeingProfile profile_at(double celsius, double until) const {
    const auto count = std::ranges::lower_bound(holds_, until) - holds_.begin() + 2;
    AgeingProfile profile(curve_, celsius,
                          std::span(holds_).first(std::min(count, std::ssize(holds_))),
                          limits_.confidence);
    if (stepped_) profile.look_closely_near(limits_.confidence);
    return profile;
  }

  void consider(const std::optional<Cycle>& cycle) {
    if (!cycle || !(cycle->chance >= limits_.confidence)) return;
    if (!shortest_ || cycle->hours < shortest_->hours ||
        (cycle->hours == shortest_->hours && cycle->chance > shortest_->chance)) {
      shortest_ = cycle;
    }
  }

  void add_window(double celsius) {
    if (window_.contains(celsius)) return;
    AgeingProfile profile = profile_at(celsius, limits_.hours.high);
    window_[celsius] = profile.safe_spans();
    peaks_[celsius] = profile.likeliest_sample().chance;
    take(std::move(profile));
  }

  void take(AgeingProfile profile) {
    consider(profile.earliest_safe());
    if (!shortest_) unsafe_.push_back(std::move(profile));
  }

  /// Whether the window's temperatures on both sides fall far short of the confidence and of the
  /// best one: by a factor of ten in the odds, which a smooth curve does not make up between them.
  [[nodiscard]] bool is_hopeless(double celsius) const {
    const auto above = peaks_.upper_bound(celsius);
    const double here = std::max(above->second, std::prev(above)->second);
    const double best = std::min(std::ranges::max(peaks_ | std::views::values), limits_.confidence);
    return 10 * here * (1 - best) < best * (1 - here);
  }

  /// From the hottest down, since a short hold found early spares the longer ones.
  void try_whole_degrees() {
    std::vector<double> degrees = set_points(limits_.celsius, 10);
    std::ranges::reverse(degrees);
    for (const double celsius : degrees) {
      if (shortest_ && !stepped_ && celsius <= shortest_->celsius - window_step) break;
      if (window_.contains(celsius) || (!stepped_ && is_hopeless(celsius))) continue;
      take(profile_at(celsius, shortest_ ? shortest_->hours : limits_.hours.high));
    }
  }

  /// A whole degree stands unless a tenth beside it saves more than 0.5 % of the hold.
  void try_tenths(Cycle whole) {
    const double to_beat = 0.995 * whole.hours;
    if (to_beat < limits_.hours.low) return;
    if (whole.celsius == limits_.celsius.high) return;
    const Span near{std::max(limits_.celsius.low, std::ceil(whole.celsius) - 1),
                    std::min(limits_.celsius.high, std::floor(whole.celsius) + 1)};
    for (const double celsius : set_points(near, 1)) {
      const std::optional<Cycle> cycle = profile_at(celsius, to_beat).earliest_safe();
      if (cycle && cycle->hours < to_beat) consider(cycle);
    }
  }

  /// Climbs the peaks of the temperatures that look best.
  Cycle likeliest() {
    constexpr std::size_t most_climbed = 8;
    std::ranges::stable_sort(unsafe_, std::greater{}, [](const AgeingProfile& profile) {
      return profile.likeliest_sample().chance;
    });
    std::vector<Cycle> peaks;
    for (std::size_t i = 0; i < std::min(most_climbed, unsafe_.size()); ++i) {
      if (stepped_) unsafe_[i].look_closely_near(unsafe_[i].likeliest_sample().chance);
      peaks.push_back(unsafe_[i].likeliest());
    }
    return std::ranges::max(peaks, {}, &Cycle::chance);
  }

  const ChanceCurve& curve_;
  AgeingLimits limits_;
  bool stepped_;
  std::vector<double> holds_;
  std::optional<Cycle> shortest_;
  std::map<double, std::vector<Span>> window_;
  std::map<double, double> peaks_;     // the best chance at each of the window's temperatures
  std::vector<AgeingProfile> unsafe_;  // kept only while no cycle is safe
};

void check_span(std::string_view option, Span span, Span allowed, std::string_view unit) {
  if (span.low >= allowed.low && span.low <= span.high && span.high <= allowed.high) return;
  throw InputError(fmt::format("{} {:g}:{:g}: give LOW:HIGH, the lower first, from {:g} to {:g} {}",
                               option, span.low, span.high, allowed.low, allowed.high, unit));
}

}  // namespace

void AgeingLimits::check() const {
  check_span("--temperature-C", celsius, {60, 400}, "degrees Celsius");
  check_span("--hours", hours, {shortest_hold, 1000}, "hours");
  // Below a half, a wider interval would raise the chance, and reward the lack of data.
  if (confidence >= 0.5 && confidence <= 0.9999) return;
  throw InputError(fmt::format(
      "--confidence {:g}: give a fraction from 0.5 to 0.9999, such as 0.95 for 95 %", confidence));
}

AgeingPlan plan_ageing(const ChanceCurve& curve, const AgeingLimits& limits,
                       Smoothness smoothness) {
  limits.check();
  return Search(curve, limits, smoothness).run();
}

std::vector<Cycle> chance_map(const ChanceCurve& curve, const AgeingLimits& limits) {
  const std::vector<double> holds = hold_grid(limits.hours, 1.15);
  const bool wide = limits.celsius.high - limits.celsius.low > 60;
  std::vector<Cycle> map;
  for (const double celsius : set_points(limits.celsius, wide ? 50 : 20)) {
    const std::vector<double> chances = curve(celsius, holds);
    for (std::size_t i = 0; i < holds.size(); ++i) map.push_back({celsius, holds[i], chances[i]});
  }
  return map;
}

}  // namespace remelt::plan
