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

/// LogChannel::unit_doubt of a probe that was read from this column.
[[nodiscard]] std::string unit_doubt(const Probe& probe, const ChannelWords& column);

}  // namespace remelt::io
