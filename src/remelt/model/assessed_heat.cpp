#include "remelt/model/assessed_heat.hpp"

#include <algorithm>
#include <cmath>

// Every constant here is a prior or a scale, set by judgement; none is a physical property.
namespace remelt::model {
namespace {

/// ln I. The offset is I of 20 s at 185 C: less is no ageing at all.
double log_exposure(const wrought::CycleSummary& cycle) {
  return std::log(cycle.scheil_integral + 1e-3);
}

/// The ageing temperature above 185 C [K], faded out where there is too little ageing to have one.
double warmth(const wrought::CycleSummary& cycle) {
  return (cycle.ageing_temperature - to_kelvin(185)) * cycle.scheil_integral /
         (cycle.scheil_integral + 3e-3);
}

double log_storage(const wrought::CycleSummary& cycle) {
  return std::log((cycle.storage / hour) + 0.25);
}

/// Zero for an instant quench; rates well above 20 K/s are all alike.
double log_slowness(const wrought::CycleSummary& cycle) {
  return std::log1p(20 * cycle.quench_slowness);
}

/// What particles of every kind add to the strength [MPa].
double particle_strength(const wrought::YieldStrength& parts) {
  return parts.total() - parts.intrinsic - parts.solid_solution - parts.dispersoids -
         parts.clusters - parts.dislocations;
}

}  // namespace

AssessedHeat::AssessedHeat(const wrought::Parameters& parameters, const DescribedHeat& described,
                           const SolvedHeat& solved)
    : outline_{{described.heat.composition, described.heat.solution_temperature},
               described.assumed,
               described.name},
      solved_(solved),
      errors_(physics_errors(parameters, described, solved.cycle(), solved.physics())) {
  const Composition& alloy = described.heat.composition;
  const wrought::CycleSummary& cycle = solved.cycle();
  const wrought::YieldStrength& parts = solved.physics().contributions;
  const double exposure = log_exposure(cycle);
  features_ = {alloy.mg,
               alloy.si,
               alloy.fe,
               alloy.mn,
               alloy.cu,
               alloy.cr,
               described.heat.solution_temperature,
               cycle.quench_slowness,
               cycle.prestrain,
               cycle.storage,
               cycle.ramp,
               cycle.first.temperature,
               cycle.first.duration,
               cycle.second.temperature,
               cycle.second.duration,
               exposure};
  position_ = {alloy.mg, alloy.si, cycle.ageing_temperature, exposure, alloy.fe, alloy.mn,
               alloy.cu, alloy.cr};
  coordinates_ = {alloy.mg / 0.06,
                  alloy.si / 0.06,
                  alloy.fe / 0.1,
                  alloy.mn / 0.12,
                  alloy.cu / 0.1,
                  alloy.cr / 0.08,
                  warmth(cycle) / 10,
                  exposure / 0.7,
                  log_storage(cycle),
                  log_slowness(cycle) / 0.3,
                  cycle.prestrain / 0.005,
                  described.heat.solution_temperature / 10,
                  std::log((cycle.ramp / hour) + 0.5),
                  particle_strength(parts) / 60,
                  parts.clusters / 15};
  const double retained = retained_solute(parameters, described.heat, cycle);
  for (std::size_t strength = 0; strength < strength_names.size(); ++strength) {
    basis_[strength] = basis_of(alloy, retained, strength);
    for (std::size_t input = 0; input < input_columns.size(); ++input) {
      const Reach reach = described.assumed.has(static_cast<Input>(input))
                              ? errors_.strengths[strength].absent[input]
                              : Reach{no_value, no_value};
      gaps_[strength][2 * input] = reach.below;
      gaps_[strength][(2 * input) + 1] = reach.above;
    }
  }
}

AssessedHeat::Basis AssessedHeat::basis_of(const Composition& alloy, double retained,
                                           std::size_t strength) const {
  const wrought::CycleSummary& cycle = solved_.cycle();
  const wrought::Strength& physics = solved_.physics();
  const wrought::YieldStrength& parts = physics.contributions;
  const double particles = particle_strength(parts);
  // A rough peak hardening and a rough course towards it, which owe nothing to the physics' timing.
  // The tests may put them in its place, so they too must suffer from a cold press or a slow
  // quench.
  const double potential = 280 * std::tanh(retained * std::sqrt(alloy.mg * alloy.si) / 0.7);
  const double aged = cycle.scheil_integral / (cycle.scheil_integral + 0.1);
  const double hardening = potential * aged;
  // Each trend levels off, so that none is carried far beyond the tests.
  const double hot = std::tanh(warmth(cycle) / 40);
  const double stored = std::tanh((log_storage(cycle) - 1.5) / 3);
  const double magnesium = std::tanh((alloy.mg - 0.6) / 0.5);
  const double silicon = std::tanh((alloy.si - 0.7) / 0.5);
  Basis basis{12,
              0.12 * particles,
              0.2 * parts.solid_solution,
              0.3 * parts.dispersoids,
              0.25 * parts.clusters,
              0.2 * parts.dislocations,
              strength == tensile_index ? 0.25 * (physics.tensile - physics.yield) : 0,
              0.5 * (particles + (aged * parts.clusters) - hardening),
              0.04 * potential,
              0.08 * hardening,
              0.08 * hardening * magnesium,
              0.08 * hardening * silicon,
              0.1 * hardening * magnesium * silicon,
              0.05 * hardening * std::tanh((alloy.fe - 0.2) / 0.3),
              0.04 * hardening * std::tanh(alloy.mn / 0.6),
              0.05 * hardening * std::tanh(alloy.cu / 0.4),
              0.03 * hardening * std::tanh(alloy.cr / 0.2),
              0.05 * hardening * hot,
              0.04 * hardening * stored,
              0.04 * hardening * stored * (magnesium + silicon),
              0.04 * potential * (1 - aged) * stored,
              0.05 * hardening * std::tanh(log_slowness(cycle) / 2),
              0.05 * hardening * std::tanh(cycle.prestrain / 0.04)};
  // Timing: bumps along ln I, from -4.5 to 3, alone and growing with the temperature.
  constexpr double spacing = 1.25;
  const double place = (log_exposure(cycle) + 4.5) / spacing;
  const std::span timing = std::span(basis).last(2 * timing_knots);
  for (std::size_t knot = 0; knot < timing_knots; ++knot) {
    const double bump = potential * std::exp(-square(place - static_cast<double>(knot)) / 2);
    timing[2 * knot] = 0.05 * bump;
    timing[(2 * knot) + 1] = 0.03 * bump * hot;
  }
  return basis;
}

learn::Query AssessedHeat::query(std::size_t strength) const {
  const double physics = solved_.physics(strength);
  return {.physics = physics,
          .scale = 12 + (0.07 * physics),
          .scatter = errors_.strengths[strength].scatter,
          .extrapolation = errors_.strengths[strength].extrapolation,
          .features = features_,
          .position = position_,
          .basis = basis_[strength],
          .coordinates = coordinates_,
          .gaps = gaps_[strength]};
}

}  // namespace remelt::model
