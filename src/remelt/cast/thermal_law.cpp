#include "remelt/cast/thermal_law.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <vector>

namespace remelt::cast {
namespace {

constexpr double margin = 10;               // beyond the problem's temperatures [K]
constexpr double sample_step = 5;           // [K]
constexpr double freezing_tolerance = 0.5;  // [K]
constexpr double other_tolerance = 2;       // [K]
constexpr double rounding = 1e-7;           // as a share of the tolerance
constexpr std::size_t most_melt_points = 14;
constexpr std::size_t most_solid_points = 6;

struct State {
  double temperature = 0;
  double solid_fraction = 1;
  double enthalpy = 0;
  double potential = 0;
};
using States = std::vector<State>;     // from cold to hot
using Points = std::set<std::size_t>;  // among the states

bool is_colder(const State& a, const State& b) {
  return a.temperature != b.temperature ? a.temperature < b.temperature
                                        : a.solid_fraction > b.solid_fraction;
}

/// The most liquid state at a temperature.
State state_at(const Material& material, double temperature) {
  if (!material.path) return {temperature, 1};
  const std::vector<FreezingPoint>& points = material.path->points;
  const auto reached = std::ranges::find_if(
      points, [&](const FreezingPoint& point) { return point.temperature <= temperature; });
  if (reached == points.begin()) return {temperature, 0};
  if (reached == points.end()) return {temperature, 1};
  const FreezingPoint& before = *std::prev(reached);
  return {temperature, std::lerp(before.solid_fraction, reached->solid_fraction,
                                 (before.temperature - temperature) /
                                     (before.temperature - reached->temperature))};
}

/// The given states, every kink of the material's tables, and an even grid between them.
States sample(const Material& material, States states, double low, double high) {
  if (material.path) {
    for (const auto [temperature, solid] : material.path->points) {
      states.push_back({temperature, solid});
    }
  }
  for (const PiecewiseLinear* property : {&material.conductivity, &material.specific_heat}) {
    for (const auto [temperature, value] : property->points) {
      if (low < temperature && temperature < high)
        states.push_back(state_at(material, temperature));
    }
  }
  const int steps = static_cast<int>(std::min(400.0, std::ceil((high - low) / sample_step)));
  for (int i = 0; i <= steps; ++i) {
    states.push_back(state_at(material, std::lerp(low, high, static_cast<double>(i) / steps)));
  }
  std::ranges::sort(states, is_colder);
  return states;
}

/// Fills in enthalpy and potential, and drops the states that add no heat to the one before.
/// The midpoint rule is exact, as the properties are linear between states.
void integrate(const Material& material, States& states) {
  for (std::size_t i = 1; i < states.size(); ++i) {
    const State& before = states[i - 1];
    State& state = states[i];
    const double rise = state.temperature - before.temperature;
    const double middle = std::midpoint(before.temperature, state.temperature);
    const double melted = std::max(0.0, before.solid_fraction - state.solid_fraction);
    state.enthalpy = before.enthalpy +
                     (material.density *
                      ((material.specific_heat(middle) * rise) + (material.latent_heat * melted)));
    state.potential = before.potential + (material.conductivity(middle) * rise);
  }
  const double least = 1e-12 * states.back().enthalpy;
  const auto repeats = std::ranges::unique(
      states, [&](const State& a, const State& b) { return b.enthalpy - a.enthalpy <= least; });
  states.erase(repeats.begin(), repeats.end());
}

std::size_t nearest(const States& states, const State& wanted) {
  return std::ranges::min_element(states, {},
                                  [&](const State& state) {
                                    return std::abs(state.temperature - wanted.temperature) +
                                           std::abs(state.solid_fraction - wanted.solid_fraction);
                                  }) -
         states.begin();
}

/// How far a state lies off the chord between two others, in tolerances. The potential's error
/// counts as the temperature difference that would drive the same heat.
double misfit(const Material& material, const State& low, const State& state, const State& high) {
  const double share = (state.enthalpy - low.enthalpy) / (high.enthalpy - low.enthalpy);
  const auto off = [&](double State::* member) {
    return std::abs(std::lerp(low.*member, high.*member, share) - state.*member);
  };
  const bool freezing = low.solid_fraction != high.solid_fraction;
  return std::max(off(&State::temperature),
                  off(&State::potential) / material.conductivity(state.temperature)) /
         (freezing ? freezing_tolerance : other_tolerance);
}

/// The state between two others that is worst off their chord, after its misfit.
std::pair<double, std::size_t> worst_between(const Material& material, const States& states,
                                             std::size_t low, std::size_t high) {
  std::pair worst(0.0, low);
  for (std::size_t i = low + 1; i < high; ++i) {
    worst = std::max(worst, {misfit(material, states[low], states[i], states[high]), i});
  }
  return worst;
}

/// Moves each point that is not fixed to where it serves its two chords best.
void balance(const Material& material, const States& states, const Points& fixed, Points& kept) {
  for (auto point = kept.begin(); point != kept.end(); ++point) {
    if (fixed.contains(*point)) continue;
    const std::size_t low = *std::prev(point);
    const std::size_t high = *std::next(point);
    const auto error = [&](std::size_t i) {
      return std::max(worst_between(material, states, low, i).first,
                      worst_between(material, states, i, high).first);
    };
    std::pair best(error(*point), *point);
    for (std::size_t i = low + 1; i < high; ++i) best = std::min(best, {error(i), i});
    kept.erase(point);
    point = kept.insert(best.second).first;
  }
}

/// Adds the state that is worst off its chord, until all are close enough or the law is full.
Points refine(const Material& material, const States& states, const Points& fixed) {
  const auto is_constant = [](const PiecewiseLinear& property) {
    return std::ranges::min(property.points, {}, &PiecewiseLinear::Point::y).y ==
           property.highest();
  };
  const std::size_t most = material.path ? most_melt_points : most_solid_points;
  const bool exact = is_constant(material.conductivity) && is_constant(material.specific_heat);
  Points kept = fixed;
  while (true) {
    std::pair<double, std::size_t> worst;
    for (auto low = kept.begin(), high = std::next(low); high != kept.end(); low = high++) {
      worst = std::max(worst, worst_between(material, states, *low, *high));
    }
    if (worst.first <= (exact ? rounding : 1) || kept.size() >= most) return kept;
    kept.insert(worst.second);
    if (!exact || kept.size() == most) {
      for (int pass = 0; pass < 3; ++pass) balance(material, states, fixed, kept);
    }
  }
}

/// Drops the points that are no kinks, such as the initial state with constant properties.
void prune(const Material& material, const States& states, Points& kept) {
  for (auto point = std::next(kept.begin()); std::next(point) != kept.end();) {
    const State& low = states[*std::prev(point)];
    const State& high = states[*std::next(point)];
    const double solid = states[*point].solid_fraction;
    const bool ends_freezing = (solid == low.solid_fraction) != (solid == high.solid_fraction);
    const bool straight = misfit(material, low, states[*point], high) < rounding;
    point = straight && !ends_freezing ? kept.erase(point) : std::next(point);
  }
}

/// The Niyama point: the later of a temperature and a solid fraction.
double niyama_enthalpy(const FreezingPath& path, const States& states) {
  PiecewiseLinear by_temperature;
  PiecewiseLinear by_liquid;
  for (const State& state : states) {
    by_temperature.points.push_back({state.temperature, state.enthalpy});
    by_liquid.points.push_back({1 - state.solid_fraction, state.enthalpy});
  }
  return std::min(by_temperature(std::lerp(path.solidus(), path.liquidus(), 0.1)), by_liquid(0.1));
}

}  // namespace

ThermalLaw thermal_law(const Material& material, double initial, double coldest, double hottest) {
  States marks{state_at(material, initial)};
  if (material.path) {
    const FreezingPath& path = *material.path;
    marks.push_back({path.liquidus(), 0});
    marks.push_back({path.eutectic.temperature, path.eutectic.solid_fraction});
    marks.push_back({path.solidus(), 1});
  }
  const auto [low, high] = std::ranges::minmax(marks, {}, &State::temperature);
  States states = sample(material, marks, std::min(coldest, low.temperature) - margin,
                         std::max(hottest, high.temperature) + margin);
  integrate(material, states);
  const State origin = states[nearest(states, marks[0])];
  for (State& state : states) {
    state.enthalpy -= origin.enthalpy;
    state.potential -= origin.potential;
  }

  Points fixed{0, states.size() - 1};
  for (State& mark : marks) mark = states[*fixed.insert(nearest(states, mark)).first];
  Points kept = refine(material, states, fixed);
  prune(material, states, kept);

  ThermalLaw law;
  for (const std::size_t i : kept) {
    law.temperature.points.push_back({states[i].enthalpy, states[i].temperature});
    law.potential.points.push_back({states[i].enthalpy, states[i].potential});
    law.solid_fraction.points.push_back({states[i].enthalpy, states[i].solid_fraction});
  }
  if (material.path) {
    law.liquidus = marks[1].enthalpy;
    law.eutectic = marks[2].enthalpy;
    law.solidus = marks[3].enthalpy;
    law.niyama = niyama_enthalpy(*material.path, states);
  }
  return law;
}

}  // namespace remelt::cast
