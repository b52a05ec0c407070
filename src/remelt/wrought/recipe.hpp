#pragma once

#include <limits>

#include "remelt/core/thermal_history.hpp"
#include "remelt/core/units.hpp"

namespace remelt::wrought {

inline constexpr double room_temperature = to_kelvin(20);

struct Hold {
  double temperature = room_temperature;  ///< [K]
  double duration = 0;                    ///< [s]; 0 for no hold

  bool operator==(const Hold&) const = default;
};

/// The usual route: quench, stretch, store, heat up, and hold once or twice. The defaults are the
/// typical values that stand in for those a user does not give.
struct Recipe {
  double solution_temperature = to_kelvin(550);                  ///< [K]
  double quench_rate = std::numeric_limits<double>::infinity();  ///< [K/s]
  double prestrain = 0;
  double storage = 4 * hour;  ///< at room temperature [s]
  double ramp = 1200;         ///< from room temperature to the first hold [s]
  Hold first;
  Hold second;  ///< reached at the rate of the ramp

  bool operator==(const Recipe&) const = default;
};

[[nodiscard]] ThermalHistory history_of(const Recipe& recipe);

}  // namespace remelt::wrought
