#include "remelt/model/cast_case_doubt.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace remelt::model {
namespace {

/// The heat that a wall takes from freezing metal [J/m2]: dT t / (1 / h + R). R is that of a deep
/// wall, sqrt(pi t / (k rho c)) / 2, or else of one that has heated through, t / (2 rho c wall).
double heat_taken(const cast::Body& body, double wall, double freezing, double time) {
  const double mean = (body.initial_temperature + freezing) / 2;
  const double capacity = body.material.density * body.material.specific_heat(mean);
  const double deep =
      std::sqrt(std::numbers::pi * time / (body.material.conductivity(mean) * capacity)) / 2;
  const double within = body.held ? 0 : std::max(deep, time / (2 * capacity * wall));
  return (freezing - body.initial_temperature) * time /
         ((1 / body.interface_coefficient(freezing)) + within);
}

/// The geometric mean by volume [s]; NaN if nothing froze.
double usual_time(std::span<const cast::MetalCell> cells) {
  double sum = 0;
  double volume = 0;
  for (const auto& [cell, share, freezing] : cells) {
    const float time = freezing.solidus_time - freezing.liquidus_time;
    if (!has_value(time) || time <= 0) continue;
    sum += share * std::log(time);
    volume += share;
  }
  return std::exp(sum / volume);
}

}  // namespace

TimeDoubt doubt_from_guesses(const CastCase& given, std::span<const cast::MetalCell> solved) {
  // A wall that heats through never takes the heat, and the air must; this stands for that time.
  constexpr double most_from_wall = 4;
  constexpr double most = 100;
  const double time = usual_time(solved);
  const double freezing = given.path().eutectic.temperature;
  const auto taken = [&](cast::BodyIndex index, const cast::Body& body, double wall, double t) {
    return heat_taken(body, index == cast::mould_body ? wall : HUGE_VAL, freezing, t);
  };
  const auto as_given = [&](cast::BodyIndex index) {
    return taken(index, given.casting.bodies[index], given.wall, time);
  };
  TimeDoubt doubt;
  for (const auto& [index, other, wall_factor] : given.guesses) {
    const double heat = as_given(index);
    if (!has_value(heat) || heat <= 0) continue;
    double low = -std::log(most);
    double high = std::log(wall_factor == 1 ? most : most_from_wall);
    for (int halving = 0; halving < 30; ++halving) {
      const double middle = (low + high) / 2;
      const double then = taken(index, other, wall_factor * given.wall, time * std::exp(middle));
      (then < heat ? low : high) = middle;
    }
    // A core that takes less heat than the mould has that much less say.
    doubt.add(std::exp(low * heat / std::max(heat, as_given(cast::mould_body))));
  }
  return doubt;
}

}  // namespace remelt::model
