#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "remelt/io/log_data.hpp"
#include "remelt/io/log_layout.hpp"

namespace remelt::io {

/// The rows of readings, without events, summaries and repeated headers, which it notes.
[[nodiscard]] std::vector<std::size_t> reading_rows(const Grid& grid, const LogLayout& layout,
                                                    std::vector<std::string>& notes,
                                                    std::vector<std::string>& doubts);

/// A column's readings in these rows. A cell's own unit comes before its label's and the channel's,
/// and becomes the channel's if it had none. Without either, the numbers stay as they are.
[[nodiscard]] Probe read_probe(const Grid& grid, std::span<const std::size_t> rows,
                               ChannelColumn& channel);

}  // namespace remelt::io
