#pragma once

#include <string>
#include <vector>

#include "remelt/core/thermal_history.hpp"
#include "remelt/io/logger.hpp"

namespace remelt::jobs {

/// What the metal at one probe went through.
struct ProbeHistory {
  ThermalHistory history;       ///< straight across any gap
  ThermalHistory cold_in_gaps;  ///< the same if the oven was off in its gaps; empty if it has none
  double soak = no_value;       ///< the mean temperature, weighted by the rate of ageing [K]
  std::string notes;
  std::string fault;  ///< if not empty, the log does not show the whole cycle at this probe
};

[[nodiscard]] ProbeHistory probe_history(const io::Log& log, const io::LogChannel& channel);

/// Without a logger's noise: the mean of each minute, less the points within 0.1 K of a straight
/// line. Readings that change fast, as in a quench, are not averaged.
[[nodiscard]] ThermalHistory condensed(const ThermalHistory& readings);

}  // namespace remelt::jobs
