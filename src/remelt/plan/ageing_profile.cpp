#include "remelt/plan/ageing_profile.hpp"

#include <algorithm>
#include <cmath>

namespace remelt::plan {
namespace {

double to_three_figures(double hours) {
  const double scale = std::round(std::pow(10, 2 - std::floor(std::log10(hours))));
  return std::round(hours * scale) / scale;
}

/// Appends the holds that cut a span into parts of equal ratio, as far as rounding leaves any.
void append_cuts(std::vector<double>& holds, Span hours, int parts) {
  double last = hours.low;
  for (int part = 1; part < parts; ++part) {
    const double share = static_cast<double>(part) / parts;
    const double hold = to_three_figures(hours.low * std::pow(hours.high / hours.low, share));
    if (hold > last && hold < hours.high) holds.push_back(last = hold);
  }
}

}  // namespace

std::vector<double> hold_grid(Span hours, double ratio) {
  std::vector<double> holds{hours.low};
  append_cuts(holds, hours,
              static_cast<int>(std::ceil(std::log(hours.high / hours.low) / std::log(ratio))));
  if (hours.high > hours.low) holds.push_back(hours.high);
  return holds;
}

AgeingProfile::AgeingProfile(const ChanceCurve& curve, double celsius,
                             std::span<const double> hours, double confidence)
    : curve_(&curve), celsius_(celsius), confidence_(confidence) {
  sample(hours);
}

void AgeingProfile::sample(std::span<const double> hours) {
  const std::vector<double> chances = (*curve_)(celsius_, hours);
  for (std::size_t i = 0; i < hours.size(); ++i) {
    samples_.push_back({celsius_, hours[i], chances[i]});
  }
  std::ranges::sort(samples_, {}, &Cycle::hours);
}

bool AgeingProfile::subdivide(const std::function<bool(std::size_t)>& wanted, int parts) {
  std::vector<double> holds;
  for (std::size_t i = 0; i + 1 < samples_.size(); ++i) {
    if (wanted(i)) append_cuts(holds, {samples_[i].hours, samples_[i + 1].hours}, parts);
  }
  if (!holds.empty()) sample(holds);
  return !holds.empty();
}

void AgeingProfile::look_closely_near(double chance) {
  for (const auto& [reach, parts] : {std::pair{0.15, 2}, std::pair{0.04, 4}}) {
    subdivide(
        [&](std::size_t i) {
          const auto [low, high] = std::minmax(samples_[i].chance, samples_[i + 1].chance);
          return high > chance - reach && low < chance + reach &&
                 samples_[i + 1].hours > 1.04 * samples_[i].hours;
        },
        parts);
  }
}

/// Whether this is an unsafe peak or a safe dip, and nearer to the confidence than to a neighbour.
/// A parabola through three even samples overshoots the middle one by an eighth of that at most.
bool AgeingProfile::may_hide_crossing(std::size_t i) const {
  const auto distance = [&](std::size_t k) {
    return (samples_[k].chance - confidence_) * (is_safe(i) ? 1 : -1);
  };
  const auto [nearer, further] =
      std::minmax({distance(i == 0 ? i : i - 1), distance(std::min(i + 1, samples_.size() - 1))});
  return distance(i) <= nearer && distance(i) < further - distance(i);
}

bool AgeingProfile::may_cross_after(std::size_t i) const {
  return is_safe(i) != is_safe(i + 1) || may_hide_crossing(i) || may_hide_crossing(i + 1);
}

std::size_t AgeingProfile::first_safe() const {
  std::size_t i = 0;
  while (i < samples_.size() && !is_safe(i)) ++i;
  return i;
}

std::optional<Cycle> AgeingProfile::earliest_safe() {
  std::size_t first = first_safe();
  while (subdivide([&](std::size_t i) { return i < first && may_cross_after(i); })) {
    first = first_safe();
  }
  if (first == samples_.size()) return std::nullopt;
  return samples_[first];
}

std::vector<Span> AgeingProfile::safe_spans() {
  while (subdivide([&](std::size_t i) { return may_cross_after(i); })) {
  }
  std::vector<Span> spans;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    if (!is_safe(i)) continue;
    if (i == 0 || !is_safe(i - 1)) spans.push_back({.low = samples_[i].hours});
    spans.back().high = samples_[i].hours;
  }
  return spans;
}

Cycle AgeingProfile::likeliest_sample() const {
  return std::ranges::max(samples_, {}, &Cycle::chance);
}

Cycle AgeingProfile::likeliest() {
  Cycle best = likeliest_sample();
  while (subdivide([&](std::size_t i) {
    return samples_[i].hours == best.hours || samples_[i + 1].hours == best.hours;
  })) {
    best = likeliest_sample();
  }
  return best;
}

}  // namespace remelt::plan
