#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/io/log_data.hpp"
#include "remelt/io/log_layout.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

inline constexpr std::size_t most_channels = 200;

/// Gives the column of values the units that the channels' names state, as "Core (F)" does.
void take_label_units(const Grid& grid, LogLayout& layout, std::span<const std::size_t> rows,
                      const ReadOptions& options);

/// Turns one row for each channel and time into one row for each time. Stops past most_channels.
[[nodiscard]] std::vector<Probe> spread_channels(const Grid& grid, const LogLayout& layout,
                                                 std::span<const std::size_t> rows,
                                                 const Probe& all, std::vector<double>& seconds,
                                                 const ReadOptions& options);

/// Whether many rows give one time two very different readings, as unnamed channels in turn do.
[[nodiscard]] bool mixes_channels(std::span<const double> seconds, const Probe& probe);

}  // namespace remelt::io
