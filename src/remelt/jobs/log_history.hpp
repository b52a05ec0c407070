#pragma once

#include <string>
#include <vector>

#include "remelt/core/thermal_history.hpp"
#include "remelt/io/log_data.hpp"
#include "remelt/jobs/log_comparison.hpp"

namespace remelt::jobs {

/// What the metal at one probe went through.
struct ProbeHistory {
  ThermalHistory history;  ///< straight across any gap
  std::vector<Rival> rivals;
  double soak = no_value;  ///< the mean temperature, weighted by the rate of ageing [K]
  std::string notes;
  std::string fault;  ///< if not empty, the log does not show the whole cycle at this probe
};

/// At the channel with this index.
[[nodiscard]] ProbeHistory probe_history(const io::Log& log, const ProbeComparison& comparison,
                                         std::size_t index);

/// Without a logger's noise: the mean of each minute, less the points within 0.1 K of a straight
/// line. Readings that change fast, as in a quench, are not averaged.
[[nodiscard]] ThermalHistory condensed(const ThermalHistory& readings);

}  // namespace remelt::jobs
