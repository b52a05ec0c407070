#pragma once

#include <cmath>
#include <random>

#include "remelt/wrought/ageing.hpp"
#include "remelt/wrought/recipe.hpp"

namespace remelt::wrought {

/// factor exp(-energy / R T), restated at a reference temperature.
inline Arrhenius restated(double factor, double energy,
                          double reference = ageing_reference) noexcept {
  return {factor * std::exp(-energy / (gas_constant * reference)), energy};
}

/// A frozen parameter set, for which an independent implementation gave the check values. In it
/// everything dissolves, precipitates never mature, and only clusters gain from quenched-in
/// vacancies.
inline const Parameters frozen{
    .chemistry = {0.25, 5.0 / 9, 40.95, 37.85, 3.95e-5, 0.26},
    .solution = {{1e3, 0}, {1e3, 0}},
    .diffusion = {restated(1.17e-3, 135000), 0.032, {9.2e-21, 33800}, {}, 0.0015},
    .precipitates = {restated(271, 36000), 7.8e40, 15800, 0.296, 4.37e-9},
    .sequence = {.maturing_radius = 1},
    .clusters = {restated(7.29, 13000), 1.3e40, 3210, 0.033, 5.9e-9},
    .coarse = {restated(970, 47175), 2e10, 2.5e11},
    .dislocations = {3e13, 1},
    .yield = {3.1, 27000, 2.84e-10, 0.337, 10, 15, 33, 46.4, 53, 0.11},
    .hardening = {0.3, 3.5e8, 6.1, 222, 0.45, 2.1e6, 0.05},
    .hardness = {1.0 / 3, 16}};

inline constexpr Composition lean{.mg = 0.25, .si = 0.30, .fe = 0.20, .mn = 0.02};
inline constexpr Composition mg_rich{.mg = 0.90, .si = 0.40, .fe = 0.20, .mn = 0.02};
inline constexpr Composition aa6060{.mg = 0.47, .si = 0.43, .fe = 0.20, .mn = 0.02};
inline constexpr Composition aa6082{.mg = 0.65, .si = 1.00, .fe = 0.20, .mn = 0.52, .cu = 0.02};
inline constexpr Composition aa6016{.mg = 0.40, .si = 1.05, .fe = 0.20, .mn = 0.07, .cu = 0.05};
inline constexpr Composition aa6061{0.95, 0.62, 0.25, 0.06, 0.27, 0.15};
inline constexpr Composition aa6111{0.78, 0.62, 0.20, 0.20, 0.72, 0.05};

inline Recipe aged(double celsius, double hours) {
  return {.first = {to_kelvin(celsius), hours * hour}};
}

inline Heat treated(const Composition& alloy, const Recipe& recipe) {
  return {alloy, recipe.solution_temperature, history_of(recipe)};
}

inline Heat reheated(Heat heat, double ramp, double celsius, double seconds) {
  append_ramp(heat.history, ramp, to_kelvin(celsius));
  append_hold(heat.history, seconds);
  return heat;
}

class RandomHeats {
 public:
  explicit RandomHeats(unsigned seed) : engine_(seed) {}

  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  double log_between(double low, double high) {
    return std::exp(between(std::log(low), std::log(high)));
  }

  /// A commercial alloy, aged at 165 to 210 C for 2 to 200 h.
  Heat ordinary() {
    const Composition alloy{between(0.3, 1),  between(0.3, 1.1), between(0.1, 0.35),
                            between(0, 0.55), between(0, 0.3),   between(0, 0.1)};
    return treated(alloy, {.storage = log_between(0.5, 168) * hour,
                           .ramp = between(0.25, 1) * hour,
                           .first = {to_kelvin(between(165, 210)), log_between(2, 200) * hour}});
  }

  /// Anything that the commands accept.
  Heat extreme() {
    Heat heat{.composition = {log_between(0.05, 2.5), log_between(0.05, 2.5), log_between(1e-3, 2),
                              log_between(1e-3, 2), log_between(1e-3, 2), log_between(1e-3, 2)},
              .solution_temperature = to_kelvin(between(400, 600)),
              .history = {{0, to_kelvin(between(-50, 600))}}};
    for (auto corners = static_cast<int>(std::ceil(between(1, 6))); corners > 0; --corners) {
      append_ramp(heat.history, log_between(1e-2, 1e5), to_kelvin(between(-50, 600)));
      if (between(0, 1) < 0.1) heat.history.back().strain = between(0, 0.3);
      append_hold(heat.history, log_between(1, 2e5 * hour));
    }
    return heat;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace remelt::wrought
