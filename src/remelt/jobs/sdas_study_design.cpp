#include "remelt/jobs/sdas_study_design.hpp"

#include <cmath>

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

FreezingTimes solved_times(const Control& control) {
  const Table probes = cast_part(example_case("stepped_cylinders"), {}, control).rows;
  FreezingTimes times{};
  for (std::size_t i = 0; i < times.size(); ++i) {
    times[i] = probes.numbers("solidification_s")->values.at(i);
  }
  return times;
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
