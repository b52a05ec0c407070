#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "remelt/io/log_data.hpp"
#include "remelt/io/log_layout.hpp"

namespace remelt::io {

/// Reads every channel in its unit, or else in the preamble's, or else in that of all the others.
[[nodiscard]] std::vector<Probe> read_probes(const Grid& grid, LogLayout& layout,
                                             std::span<const std::size_t> rows, Log& log,
                                             std::vector<std::string>& doubts);

[[nodiscard]] StatedUnit stated_unit(const ChannelWords& words);

/// For LogChannel::unit_doubt.
[[nodiscard]] std::string unit_doubt(const Probe& probe);

}  // namespace remelt::io
