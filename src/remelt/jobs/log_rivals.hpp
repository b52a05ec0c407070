#pragma once

#include <string>
#include <vector>

#include "remelt/core/thermal_history.hpp"
#include "remelt/io/log_data.hpp"

namespace remelt::jobs {

inline constexpr double ageing_range =
    to_kelvin(io::oven_celsius);  ///< colder adds next to nothing

/// Another history of the metal that the log cannot rule out. The interval must cover it.
struct Rival {
  ThermalHistory history;
  std::string note;        ///< the doubt and its remedy
  bool is_longer = false;  ///< the load may have had the further ageing that one would advise
};

/// The rivals that one probe's history suggests by itself: it may have begun late, be that of
/// several loads, or be the air's.
[[nodiscard]] std::vector<Rival> own_rivals(const io::Log& log, const io::LogChannel& channel,
                                            const ThermalHistory& history);

}  // namespace remelt::jobs
