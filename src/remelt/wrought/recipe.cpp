#include "remelt/wrought/recipe.hpp"

#include <algorithm>
#include <cmath>

namespace remelt::wrought {

ThermalHistory history_of(const Recipe& recipe) {
  ThermalHistory history;
  history.reserve(7);
  history.push_back({0, recipe.solution_temperature});
  append_ramp(history,
              std::abs(recipe.solution_temperature - room_temperature) / recipe.quench_rate,
              room_temperature);
  history.back().strain = recipe.prestrain;
  append_hold(history, recipe.storage);

  // A first hold near room temperature says little about the oven's rate.
  constexpr double least_rise = 50;  // [K]
  double seconds_per_kelvin = no_value;
  for (const Hold& hold : {recipe.first, recipe.second}) {
    if (hold.duration == 0) continue;
    const double change = std::abs(hold.temperature - history.back().temperature);
    append_ramp(history, value_or(seconds_per_kelvin * change, recipe.ramp), hold.temperature);
    append_hold(history, hold.duration);
    seconds_per_kelvin = recipe.ramp / std::max(change, least_rise);
  }
  return history;
}

}  // namespace remelt::wrought
