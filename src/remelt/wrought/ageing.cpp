#include "remelt/wrought/ageing.hpp"

#include "remelt/core/denormals.hpp"
#include "remelt/wrought/alloy_kinetics.hpp"
#include "remelt/wrought/precipitation_solver.hpp"
#include "remelt/wrought/work_hardening.hpp"

namespace remelt::wrought {
namespace {

using Solver = PrecipitationSolver<AlloyKinetics>;

/// Far below what a thermocouple resolves: it only joins the pieces of straight lines [K].
constexpr double collinear_tolerance = 0.01;

/// A shorter segment is a jump: nothing diffuses in it, and its heating rate could overflow [s].
constexpr double instant = 1e-12;

Microstructure microstructure(const Solver& solver) {
  const auto particles = [&](std::size_t k) {
    return Particles{solver.population(k).cohorts(), solver.population(k).moments()};
  };
  return {.precipitates = particles(AlloyKinetics::precipitates),
          .clusters = particles(AlloyKinetics::clusters),
          .coarse_fraction = solver.coarse_fraction(),
          .solute = solver.kinetics().solute(solver.fraction()),
          .dislocation_density = solver.kinetics().dislocation_density()};
}

}  // namespace

std::vector<Microstructure> age(const Parameters& parameters, const Heat& heat,
                                std::span<const double> times, const Accuracy& accuracy) {
  const FlushDenormals flushing;
  const ThermalHistory history = simplified(heat.history, collinear_tolerance);
  const Solute dissolved =
      dissolved_solute(parameters, heat.composition, heat.solution_temperature);
  Solver solver(AlloyKinetics(parameters, heat.composition, dissolved), accuracy);
  std::vector<Microstructure> states;
  states.reserve(times.size());
  for (std::size_t i = 0; i < history.size() && states.size() < times.size(); ++i) {
    const HistoryPoint& point = history[i];
    if (i > 0 && point.time - history[i - 1].time > instant) {
      solver.begin_segment(history[i - 1], point);
      while (states.size() < times.size() && times[states.size()] < point.time) {
        const double time = times[states.size()];
        solver.approach(time);
        Solver branch = solver;
        branch.reach(time);
        states.push_back(microstructure(branch));
      }
      solver.reach(point.time);
    }
    if (point.strain > 0) {
      const WorkHardening hardening(parameters, heat.composition, microstructure(solver));
      solver.kinetics().set_dislocation_density(hardening.dislocation_density(point.strain));
    }
  }
  while (states.size() < times.size()) states.push_back(microstructure(solver));
  return states;
}

Microstructure age(const Parameters& parameters, const Heat& heat, const Accuracy& accuracy) {
  return std::move(age(parameters, heat, {&heat.history.back().time, 1}, accuracy).front());
}

Strength strength(const Parameters& parameters, const Composition& alloy,
                  const Microstructure& structure) {
  const YieldStrength contributions = yield_strength(parameters, alloy, structure);
  const double yield = contributions.total();
  return {contributions, yield,
          WorkHardening(parameters, alloy, structure).necking(yield).tensile_strength,
          vickers_hardness(parameters, yield)};
}

Strength strength(const Parameters& parameters, const Heat& heat, const Accuracy& accuracy) {
  return strength(parameters, heat.composition, age(parameters, heat, accuracy));
}

}  // namespace remelt::wrought
