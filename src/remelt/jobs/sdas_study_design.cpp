#include "remelt/jobs/sdas_study_design.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "remelt/cast/sdas.hpp"
#include "remelt/cast/sdas_laws.hpp"
#include "remelt/jobs/cast.hpp"
#include "remelt/learn/sampling.hpp"

namespace remelt::jobs::sdas_study {

FreezingTimes paper_times() {
  constexpr double fastest = 20.9;  // [K/s], its section 3.2
  constexpr double slowest = 4.1;
  const double power = std::log(slowest / fastest) / std::log(diameters.back() / diameters.front());
  FreezingTimes times{};
  for (std::size_t i = 0; i < times.size(); ++i) {
    times[i] =
        cast::paper_freezing_range / (fastest * std::pow(diameters[i] / diameters.front(), power));
  }
  return times;
}

SolvedCylinders solve_cylinders(const Control& control) {
  const model::CastCase given = example_case("stepped_cylinders");
  const Result solved = cast_part(given, {}, control);
  const Table& cooling = std::ranges::find(solved.sections, "cooling_curves", &Section::key)->table;
  const std::vector<double>& clock = cooling.numbers("time_s")->values;
  PiecewiseLinear solid_fraction;
  for (const cast::FreezingPoint& point : given.path().points | std::views::reverse) {
    solid_fraction.points.push_back({to_celsius(point.temperature), point.solid_fraction});
  }
  FreezingTimes times{};
  TableBuilder curves;
  for (std::size_t i = 0; i < times.size(); ++i) {
    times[i] = solved.rows.numbers("solidification_s")->values.at(i);
    const std::vector<double>& celsius = cooling.numbers(given.probe_names[i] + "_C")->values;
    for (std::size_t row = 0; row < clock.size(); ++row) {
      curves.number("diameter_mm", diameters[i])
          .number("time_s", clock[row], Digits::significant(4))
          .number("T_C", celsius[row], Digits::decimals(2))
          .number("solid_fraction", solid_fraction(celsius[row]), Digits::decimals(3));
    }
  }
  return {times, curves.finish()};
}

double Point::baseline() const { return 1e6 * cast::baseline_sdas(time); }

double Point::truth() const { return baseline() * cast::sdas_factor(melt, cast::SdasLaw::paper); }

Design sobol_design(const FreezingTimes& times) {
  constexpr std::size_t point_count = 500;
  constexpr std::size_t tuning_count = 400;  // as many as a split trains on
  std::array<std::size_t, ranges.size() + 1> levels{};
  for (std::size_t axis = 0; axis < ranges.size(); ++axis) levels[axis] = ranges[axis].levels;
  levels.back() = times.size();

  Design design;
  for (const auto& place : learn::sobol_lattice(levels, point_count + tuning_count)) {
    Point point{.cylinder = place.back(), .time = times[place.back()]};
    for (std::size_t axis = 0; axis < ranges.size(); ++axis) {
      point.melt.*ranges[axis].content = ranges[axis].level(place[axis]);
    }
    (design.points.size() < point_count ? design.points : design.tuning).push_back(point);
  }
  return design;
}

}  // namespace remelt::jobs::sdas_study
