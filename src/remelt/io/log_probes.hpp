#pragma once

#include <span>
#include <string>
#include <vector>

#include "remelt/io/logger.hpp"

namespace remelt::io {

/// A channel while it is read.
struct Probe {
  LogChannel channel;
  std::vector<double> celsius;
  std::vector<bool> faulty;  ///< by row: a fault mark, or a reading that is not believed
};

/// Empties the readings that no sound probe gives, and finds when each probe died. Returns a note
/// for each probe and cause.
[[nodiscard]] std::vector<std::string> screen_probes(std::span<const double> seconds,
                                                     std::span<Probe> probes);

}  // namespace remelt::io
