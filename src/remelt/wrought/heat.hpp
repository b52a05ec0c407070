#pragma once

#include "remelt/core/composition.hpp"
#include "remelt/core/thermal_history.hpp"

namespace remelt::wrought {

/// An alloy and all that happens to it after the solution treatment.
struct Heat {
  Composition composition;
  double solution_temperature = 0;  ///< [K]
  ThermalHistory history;           ///< at least one point; it starts with no hardening particles

  bool operator==(const Heat&) const = default;
};

}  // namespace remelt::wrought
