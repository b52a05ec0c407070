#include "remelt/wrought/cycle_summary.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace remelt::wrought {
namespace {

constexpr double solution_range = to_kelvin(470);  // hotter is a solution treatment
constexpr double nose_top = to_kelvin(450);        // coarse particles form fastest between these
constexpr double nose_bottom = to_kelvin(250);
constexpr double hold_tolerance = 3;  // [K]

/// The Scheil integral, and the same weighted with temperature.
struct Exposure {
  double integral = 0;
  double moment = 0;  // [K]
};

Exposure exposure(std::span<const HistoryPoint> history) {
  constexpr double activation = 130000 / gas_constant;  // [K]
  constexpr double reference_temperature = to_kelvin(185);
  constexpr double widest_piece = 20;  // for the three-point Gauss rule [K]
  constexpr double node = 0.3872983346207417;
  Exposure sum;
  for (std::size_t i = 1; i < history.size(); ++i) {
    const double duration = history[i].time - history[i - 1].time;
    if (duration == 0) continue;
    const double rise = history[i].temperature - history[i - 1].temperature;
    const int pieces = 1 + static_cast<int>(std::abs(rise) / widest_piece);
    for (int piece = 0; piece < pieces; ++piece) {
      for (const auto& [offset, weight] :
           {std::pair{-node, 5 / 18.0}, std::pair{0.0, 8 / 18.0}, std::pair{node, 5 / 18.0}}) {
        const double temperature =
            history[i - 1].temperature + (rise * (piece + 0.5 + offset) / pieces);
        const double part =
            weight * duration / (pieces * scheil_time) *
            std::exp(activation * ((1 / reference_temperature) - (1 / temperature)));
        sum.integral += part;
        sum.moment += part * temperature;
      }
    }
  }
  return sum;
}

/// Fills in the quench, and returns the rest of the history.
std::span<const HistoryPoint> take_quench(const ThermalHistory& history, CycleSummary& summary) {
  std::size_t end = 0;
  for (std::size_t i = 0; i + 1 < history.size(); ++i) {
    if (history[i].temperature >= solution_range) end = i;
  }
  if (end == 0 && history[0].temperature <= nose_bottom) return history;
  const auto hot = std::span(history).first(end + 1);
  summary.solution_temperature = std::ranges::max(hot, {}, &HistoryPoint::temperature).temperature;
  for (; end + 1 < history.size(); ++end) {
    const HistoryPoint& from = history[end];
    const HistoryPoint& to = history[end + 1];
    const double fall = from.temperature - to.temperature;
    if (from.temperature <= storage_range || (from.temperature <= nose_bottom && fall <= 0)) break;
    const double top = std::clamp(from.temperature, nose_bottom, nose_top);
    const double bottom = std::clamp(to.temperature, nose_bottom, nose_top);
    const double share =
        fall == 0 ? static_cast<double>(top == from.temperature) : (top - bottom) / fall;
    summary.quench_slowness += share * (to.time - from.time) / (nose_top - nose_bottom);
  }
  return std::span(history).subspan(end);
}

/// Fills in the storage, the ramp and the two level stretches that age the metal most.
void take_holds(std::span<const HistoryPoint> ageing, CycleSummary& summary) {
  const ThermalHistory outline = simplified({ageing.begin(), ageing.end()}, hold_tolerance);
  const auto hot = std::ranges::find_if(
      outline, [](const HistoryPoint& point) { return point.temperature > storage_range; });
  const double heating = hot == outline.begin() ? hot->time : std::prev(hot)->time;
  summary.storage = heating - outline.front().time;

  struct Level {
    Hold hold;
    double start = 0;
    double weight = 0;
  };
  std::vector<Level> levels;
  for (auto point = hot; point != outline.end() && std::next(point) != outline.end(); ++point) {
    const HistoryPoint& end = *std::next(point);
    const Hold hold{(point->temperature + end.temperature) / 2, end.time - point->time};
    if (hold.temperature > storage_range && hold.duration > 0 &&
        std::abs(end.temperature - point->temperature) <= 2 * hold_tolerance) {
      levels.push_back({hold, point->time, exposure({point, 2}).integral});
    }
  }
  std::ranges::stable_sort(levels, std::greater{}, &Level::weight);
  levels.resize(std::min<std::size_t>(levels.size(), 2));
  std::ranges::sort(levels, {}, &Level::start);
  if (hot == outline.end()) return;
  // A load that never levelled out aged around its peak, not in the flat tail of its cooling.
  constexpr double least_share = 0.01;
  const HistoryPoint peak = std::ranges::max(outline, {}, &HistoryPoint::temperature);
  const double least_weight = least_share * exposure(outline).integral;
  if (std::ranges::all_of(levels, [&](const Level& level) {
        return level.start > peak.time && level.weight < least_weight;
      })) {
    levels.assign(1, {{peak.temperature, 0}, peak.time});
  }
  summary.ramp = levels.front().start - heating;
  summary.first = levels.front().hold;
  if (levels.size() == 2) summary.second = levels.back().hold;
}

}  // namespace

double scheil_integral(std::span<const HistoryPoint> history) { return exposure(history).integral; }

CycleSummary summarise(const ThermalHistory& history) {
  CycleSummary summary;
  const std::span<const HistoryPoint> ageing = take_quench(history, summary);
  summary.quench_end = ageing.front().time;
  for (const HistoryPoint& point : history) summary.prestrain += point.strain;
  take_holds(ageing, summary);
  const Exposure total = exposure(ageing);
  summary.scheil_integral = total.integral;
  summary.peak_temperature = std::ranges::max(ageing, {}, &HistoryPoint::temperature).temperature;
  summary.ageing_temperature =
      total.integral > 0 ? total.moment / total.integral : summary.peak_temperature;
  return summary;
}

}  // namespace remelt::wrought
