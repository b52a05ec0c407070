#pragma once

#include <span>

#include "remelt/core/thermal_history.hpp"
#include "remelt/wrought/recipe.hpp"

namespace remelt::wrought {

inline constexpr double storage_range = to_kelvin(50);  ///< colder is storage, not ageing
inline constexpr double scheil_time = 6 * hour;         ///< t* at 185 C

/// I = integral of dt / t*(T), with t* = 6 h at 185 C and an activation energy of 130 kJ/mol.
/// The constants are inferred from the hybrid paper's Figure 3, and unverified.
[[nodiscard]] double scheil_integral(std::span<const HistoryPoint> history);

/// Any history in a few figures, which are the same whether it came from a recipe or a logger.
struct CycleSummary {
  double solution_temperature = no_value;  ///< if the history includes that treatment [K]
  double quench_end = 0;                   ///< the time at which the quench is over [s]
  double quench_slowness = 0;              ///< mean of 1 / rate from 450 to 250 C [s/K]
  double prestrain = 0;
  double storage = 0;  ///< from the quench until heating starts [s]
  double ramp = 0;     ///< from there to the first hold [s]
  Hold first;
  Hold second;
  double scheil_integral = 0;     ///< after the quench
  double ageing_temperature = 0;  ///< the mean, weighted as the Scheil integral is [K]
  double peak_temperature = 0;    ///< after the quench [K]
};

[[nodiscard]] CycleSummary summarise(const ThermalHistory& history);

}  // namespace remelt::wrought
