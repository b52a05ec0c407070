#include "remelt/core/thermal_history.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace remelt {

ThermalHistory truncated(const ThermalHistory& history, double time) {
  const auto later = std::ranges::upper_bound(history, time, {}, &HistoryPoint::time);
  ThermalHistory part(history.begin(), later);
  const HistoryPoint last = part.back();
  if (last.time < time) {
    const double share = (time - last.time) / (later->time - last.time);
    part.push_back({time, std::lerp(last.temperature, later->temperature, share)});
  }
  return part;
}

ThermalHistory simplified(const ThermalHistory& history, double tolerance) {
  constexpr double unbounded = std::numeric_limits<double>::infinity();
  ThermalHistory kept;
  // Slopes from the last corner that pass within tolerance of every point since.
  double lowest = -unbounded;
  double highest = unbounded;
  for (const HistoryPoint& point : history) {
    if (!kept.empty() && point.time == kept.back().time &&
        point.temperature == kept.back().temperature) {
      kept.back().strain += point.strain;
      continue;
    }
    if (kept.size() >= 2 && kept.back().strain == 0) {
      const HistoryPoint& corner = kept[kept.size() - 2];
      HistoryPoint& last = kept.back();
      if (corner.time < last.time && last.time < point.time) {
        const double rise = last.temperature - corner.temperature;
        lowest = std::max(lowest, (rise - tolerance) / (last.time - corner.time));
        highest = std::min(highest, (rise + tolerance) / (last.time - corner.time));
        const double slope = (point.temperature - corner.temperature) / (point.time - corner.time);
        if (lowest <= slope && slope <= highest) {
          last = point;
          continue;
        }
      }
    }
    kept.push_back(point);
    lowest = -unbounded;
    highest = unbounded;
  }
  return kept;
}

}  // namespace remelt
