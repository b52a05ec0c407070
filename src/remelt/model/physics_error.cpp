#include "remelt/model/physics_error.hpp"

#include <algorithm>
#include <cmath>

#include "remelt/learn/statistics.hpp"
#include "remelt/model/validated_range.hpp"
#include "remelt/wrought/alloy_kinetics.hpp"
#include "remelt/wrought/recipe.hpp"

// Solving a heat again at both ends of every absent input would cost ten times the prediction. The
// closed forms here are fitted to such solves instead, on the safe side, and a test holds them to
// it.
namespace remelt::model {
namespace {

/// c = Mg^x Si^(1 - x) in solution at the quench [wt%].
double solute_level(const wrought::Parameters& parameters, const Composition& alloy,
                    double solution_temperature) {
  const auto [mg, si] = dissolved_solute(parameters, alloy, solution_temperature);
  return si * std::pow(mg / si, parameters.chemistry.magnesium_share);
}

/// c after cooling at this rate [K/s], with coarse particles alone: dc/dt = -kq D (c - Cs).
double level_after_quench(const wrought::Parameters& parameters, const wrought::Heat& heat,
                          double level, double rate) {
  constexpr int steps = 8;
  const double step = std::max(0.0, heat.solution_temperature - to_kelvin(250)) / steps;
  const double sink = wrought::coarse_sink(parameters, heat.composition);
  for (int i = 0; i < steps; ++i) {
    const double temperature = heat.solution_temperature - ((i + 0.5) * step);
    const double solubility =
        evaluate(parameters.coarse.solvus, wrought::ageing_reference, temperature);
    if (solubility >= level) continue;
    const double diffusivity =
        evaluate(parameters.diffusion.lattice, wrought::ageing_reference, temperature);
    level = std::lerp(solubility, level, std::exp(-sink * diffusivity * step / rate));
  }
  return level;
}

/// A bell over ln I, for effects that are largest while the metal hardens fastest.
double bell(double scheil_integral, double centre, double width) {
  return std::exp(-square(std::log((scheil_integral + 1e-6) / centre) / width) / 2);
}

/// A further standard deviation [MPa]. The one lean alloy that was measured while it hardened did
/// so later than the physics, which was 37 to 61 MPa too strong from I = 0.06 to 0.5. A usual 6060
/// (0.5 Mg, 0.43 Si) was not. The size is set by that miss, and the fading by judgement.
double late_hardening(const Composition& alloy, const wrought::CycleSummary& cycle) {
  const double leanness = learn::smooth_step((0.45 - std::sqrt(alloy.mg * alloy.si)) / 0.1);
  return leanness == 0 ? 0 : 35 * leanness * bell(cycle.scheil_integral, 0.15, 1.1);
}

}  // namespace

Reaches absent_reaches(const wrought::Parameters& parameters, const DescribedHeat& described,
                       const wrought::CycleSummary& cycle, const wrought::YieldStrength& parts) {
  const wrought::Heat& heat = described.heat;
  const Composition& alloy = heat.composition;
  const double level = solute_level(parameters, alloy, heat.solution_temperature);
  const double hardening = parts.precipitates + parts.clusters;
  const auto effect_of = [&](double other_level) {
    constexpr double least_level = 0.15;  // Below it, solute acts by its amount and not its ratio.
    return (140 + (0.45 * hardening)) * std::abs(level - other_level) /
           std::max(level, least_level);
  };
  const auto effect_of_iron = [&](double change) {
    Composition other = alloy;
    other.fe += change;
    return effect_of(solute_level(parameters, other, heat.solution_temperature));
  };
  const auto effect_of_solution = [&](double celsius) {
    return effect_of(solute_level(parameters, alloy, to_kelvin(celsius)));
  };
  const double richness = square(level / 0.7);
  const double exposure = cycle.scheil_integral;
  const double unfinished = 1 / (1 + (exposure / 0.15));

  const auto reach_of = [&](Input input) -> Reach {
    switch (input) {
      case Input::fe:  // 0.05 to 0.35 wt%
        return {effect_of_iron(0.15), effect_of_iron(-0.15)};
      case Input::mn:  // up to 0.15 wt%
        return {0.3 * effect_of_iron(0.15), 0.15 * parameters.yield.dispersoids};
      case Input::cu:  // up to 0.1 wt%
        return {0, (parameters.yield.copper * std::cbrt(square(0.1))) + (0.03 * hardening)};
      case Input::cr:  // up to 0.05 wt%
        return {0, 0.05 * parameters.yield.dispersoids};
      case Input::solution:  // 510 to 570 C
        return {effect_of_solution(510), effect_of_solution(570)};
      case Input::quench:  // down to 1 K/s
        return {effect_of(level_after_quench(parameters, heat, level, 1)), 3 + (8 * unfinished)};
      case Input::storage:  // 0.1 h to two weeks; for T4, a day to six weeks
        return {4 + (0.15 * parts.clusters) + (richness * (5 + (35 * bell(exposure, 0.13, 1.1)))),
                4 + (0.1 * parts.clusters) + (richness * (18 + (50 * bell(exposure, 0.07, 1.1))))};
      case Input::ramp:  // a minute to 1.5 h
        return {3 + (0.1 * hardening * unfinished), 5 + (25 * unfinished)};
      case Input::ageing_temperature:  // 160 to 205 C
      case Input::ageing_time:         // 1 to 12 h
        return {15 + (0.5 * parts.precipitates), 45 + (130 * level * unfinished)};
    }
    return {};
  };
  Reaches reaches;
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    const auto input = static_cast<Input>(i);
    if (described.assumed.has(input)) reaches[i] = reach_of(input);
  }
  return reaches;
}

double retained_solute(const wrought::Parameters& parameters, const wrought::Heat& heat,
                       const wrought::CycleSummary& cycle) {
  double level = solute_level(parameters, heat.composition, heat.solution_temperature);
  if (cycle.quench_slowness > 0) {
    level = level_after_quench(parameters, heat, level, 1 / cycle.quench_slowness);
  }
  return level / solute_level(parameters, heat.composition, wrought::Recipe().solution_temperature);
}

PhysicsErrors physics_errors(const wrought::Parameters& parameters, const DescribedHeat& described,
                             const wrought::CycleSummary& cycle, const wrought::Strength& physics) {
  Extrapolation beyond = extrapolation(described.heat, cycle);
  const Reaches absent = absent_reaches(parameters, described, cycle, physics.contributions);
  const double late = late_hardening(described.heat.composition, cycle);
  // The open data have too few values of Rm to give it a law of its own.
  const auto error_of = [&](double strength) {
    return PhysicsError{std::sqrt(square(held_out_scatter(strength)) + square(late)),
                        beyond.deviation, absent};
  };
  return {{error_of(physics.yield), error_of(physics.tensile)}, std::move(beyond.note)};
}

}  // namespace remelt::model
