#include "remelt/model/interface_fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/core/error.hpp"

namespace remelt::model {
namespace {

using Point = PiecewiseLinear::Point;

constexpr double least_h = 10;    ///< [W/(m2 K)]
constexpr double most_h = 1e5;    ///< [W/(m2 K)]
constexpr double outlier = 2;     ///< beyond it a difference counts linearly [K]
constexpr double worst_fit = 15;  ///< [K]
constexpr double time_tolerance = 2e-3;
constexpr double time_error = 0.05;
constexpr double most_leeway = 2;
constexpr std::size_t most_solves = 12;

/// The readings to fit, evenly spaced in time: to the solidus, and from a third of the way down to
/// the liquidus, since the thermocouple still lags at its peak.
std::vector<Point> window_of(const CoolingCurve& curve, const cast::FreezingPath& path) {
  constexpr std::size_t samples = 200;
  constexpr std::ptrdiff_t fewest_readings = 6;
  const PiecewiseLinear& measured = curve.temperature;
  const double peak = measured.points.front().y;
  const double lowest = std::ranges::min(measured.points, {}, &Point::y).y;
  const double eutectic = path.eutectic.temperature;
  const double start = first_fall(measured, peak - (std::max(peak - path.liquidus(), 0.0) / 3));
  // The kinks at both ends of the eutectic arrest are what time the curve.
  const double hot_enough = std::min(path.liquidus(), eutectic + 15);
  const double cold_enough = std::max(path.solidus(), eutectic - 25);
  if (peak <= hot_enough || lowest > cold_enough) {
    throw InputError(
        fmt::format("{} cannot determine h: it falls from {:.1f} to {:.1f} C; log it from above "
                    "{:.0f} to below "
                    "{:.0f} C",
                    curve.source, to_celsius(peak), to_celsius(lowest),
                    std::ceil(to_celsius(hot_enough)), std::floor(to_celsius(cold_enough))));
  }
  const double level = std::max(path.solidus(), lowest);
  const double end = value_or(final_fall(measured, level), first_fall(measured, level));
  const auto readings = std::ranges::count_if(
      measured.points, [&](const Point& p) { return start <= p.x && p.x <= end; });
  if (readings < fewest_readings || end <= start) {
    throw InputError(fmt::format(
        "{} cannot determine h: it has fewer than {} readings while the metal freezes; log faster",
        curve.source, fewest_readings));
  }
  std::vector<Point> window;
  for (std::size_t i = 0; i <= samples; ++i) {
    const double time = std::lerp(start, end, static_cast<double>(i) / samples);
    window.push_back({time, measured(time)});
  }
  return window;
}

/// The only probe's curve until it has frozen, and on at its last slope.
PiecewiseLinear probe_curve(const cast::Solidification& solved) {
  PiecewiseLinear curve;
  for (std::size_t i = 0; i < solved.times.size(); ++i) {
    const double temperature = solved.probes.front().temperature[i];
    if (has_value(temperature)) curve.points.push_back({solved.times[i], temperature});
  }
  const Point last = curve.points.back();
  const double drop = curve(0.99 * last.x) - last.y;
  curve.points.push_back({2 * last.x, last.y - (100 * drop)});
  return curve;
}

/// The simulated times that answer to the window's two ends.
struct Match {
  double start = 0;
  double end = 0;
};

template <class Loss>
double mean_loss(const std::vector<Point>& window, const PiecewiseLinear& simulated, Match match,
                 Loss loss) {
  double sum = 0;
  for (const Point& reading : window) {
    const double share = (reading.x - window.front().x) / (window.back().x - window.front().x);
    sum += loss(simulated(std::lerp(match.start, match.end, share)) - reading.y);
  }
  return sum / static_cast<double>(window.size());
}

/// Shifts and stretches the simulated curve onto the readings, by a compass search. The loss grows
/// only linearly, so that recalescence, which the solver lacks, has little say.
Match align(const std::vector<Point>& window, const PiecewiseLinear& simulated) {
  const auto cost = [&](Match match) {
    return mean_loss(window, simulated, match, [](double d) { return std::hypot(d, outlier); });
  };
  Match best{value_or(first_fall(simulated, window.front().y), simulated.points.front().x),
             value_or(first_fall(simulated, window.back().y), simulated.points.back().x / 2)};
  double least = cost(best);
  const double span = best.end - best.start;
  for (double step = span / 16; step > span * 1e-5;) {
    const Match centre = best;
    bool moved = false;
    for (const int a : {-1, 0, 1}) {
      for (const int b : {-1, 0, 1}) {
        const Match trial{centre.start + (a * step), centre.end + (b * step)};
        const double value = cost(trial);
        if (trial.end <= trial.start || !(value < least)) continue;
        best = trial;
        least = value;
        moved = true;
      }
    }
    if (!moved) step /= 2;
  }
  return best;
}

struct Trial {
  double log_scale;
  double log_stretch;  ///< of the simulated duration over the measured one
  double misfit;
  double clock_offset;
};

}  // namespace

cast::Casting with_scaled_interface(cast::Casting casting, double scale) {
  for (Point& point : casting.bodies[cast::mould_body].interface_coefficient.points) {
    point.y *= scale;
  }
  return casting;
}

void require_fittable(const CoolingCurve& curve, const cast::FreezingPath& path) {
  static_cast<void>(window_of(curve, path));
}

InterfaceFit fit_interface(const cast::Voxels& voxels, cast::Casting casting, std::size_t probe,
                           const CoolingCurve& curve, double step_share, const Control& control) {
  const std::vector<Point> window =
      window_of(curve, *casting.bodies[cast::casting_body].material.path);
  const double duration = window.back().x - window.front().x;
  const double h = casting.bodies[cast::mould_body].interface_coefficient.highest();
  if (h <= 0) throw InputError("--fit-h scales the mould's h_W_m2K: start it above 0");
  casting.probes = {casting.probes.at(probe)};

  std::size_t solves = 0;
  const auto attempt = [&](double log_scale) {
    const std::string stage = fmt::format("Fitting h, solve {}", ++solves);
    const Control nested{[&](std::string_view, double share) { control.report(stage, share); },
                         control.stop};
    const PiecewiseLinear simulated = probe_curve(
        cast::solidify(voxels, with_scaled_interface(casting, std::exp(log_scale)),
                       {.step_share = step_share, .until_probes_freeze = true}, nested));
    const Match match = align(window, simulated);
    return Trial{log_scale, std::log((match.end - match.start) / duration),
                 std::sqrt(mean_loss(window, simulated, match, square)),
                 window.front().x - match.start};
  };

  // The secant method on log time against log h, which is nearly straight.
  const double least_slope = std::log1p(time_error) / std::log(most_leeway);
  const double lowest = std::log(least_h / h);
  const double highest = std::log(most_h / h);
  Trial last = attempt(std::clamp(0.0, lowest, highest));
  double slope = 0.7;
  bool slope_is_known = false;
  while (!slope_is_known || std::abs(last.log_stretch) > time_tolerance) {
    double step = std::clamp(last.log_stretch / std::max(slope, 0.01), -2.0, 2.0);
    if (!slope_is_known && std::abs(step) < 0.1) step = last.log_scale > highest - 0.1 ? -0.1 : 0.1;
    const double next = std::clamp(last.log_scale + step, lowest, highest);
    if (next == last.log_scale || solves == most_solves) break;
    const Trial trial = attempt(next);
    // Over a shorter step, the solver's own time steps would blur the slope.
    if (std::abs(next - last.log_scale) > 0.02) {
      slope = (last.log_stretch - trial.log_stretch) / (next - last.log_scale);
      slope_is_known = true;
    }
    last = trial;
    if (slope < least_slope && std::abs(last.log_stretch) < time_error) break;
  }

  const double found = h * std::exp(last.log_scale);
  if (slope < least_slope && std::abs(last.log_stretch) < time_error) {
    throw InputError(fmt::format(
        "{} cannot determine h: near {:.0f} W/m2/K, doubling h changes this probe's freezing time "
        "by only {:.1f} %, as the mould or a chill sets the pace. Keep a typical h",
        curve.source, found, 100 * std::abs(1 - std::pow(2, -slope))));
  }
  if (std::abs(last.log_stretch) > 5 * time_tolerance) {
    throw InputError(fmt::format(
        "no h from {:g} to {:g} W/m2/K matches {}: at {:.0f} the probe takes {:.3g} s where the "
        "thermocouple took {:.3g} s. Check the unit of time, the probe's place and the mould",
        least_h, most_h, curve.source, found, duration * std::exp(last.log_stretch), duration));
  }
  if (last.misfit > worst_fit) {
    throw InputError(fmt::format(
        "no h matches {}: at {:.0f} W/m2/K the times agree, but the temperatures differ by {:.0f} "
        "K. Check the melt's analysis and the probe's place",
        curve.source, found, last.misfit));
  }
  return {std::exp(last.log_scale), std::pow(1 + time_error, 1 / slope), last.misfit,
          last.clock_offset, solves};
}

}  // namespace remelt::model
