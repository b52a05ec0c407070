#pragma once

#include <span>
#include <string>
#include <vector>

#include "remelt/io/log_data.hpp"

namespace remelt::io {

/// Empties the readings that no sound probe gives, and finds when each probe died. Returns a note
/// for each probe and cause.
[[nodiscard]] std::vector<std::string> screen_probes(std::span<const double> seconds,
                                                     std::span<Probe> probes);

}  // namespace remelt::io
