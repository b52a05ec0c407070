#pragma once

#include <span>
#include <string>
#include <vector>

#include "remelt/io/log_data.hpp"

namespace remelt::io {

/// Gives the role of air to the unnamed channels that heat far sooner than the rest, with a note.
void find_air(std::span<const double> seconds, std::span<Probe> probes,
              std::vector<std::string>& notes);

}  // namespace remelt::io
