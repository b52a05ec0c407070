#pragma once

#include <string>

#include "remelt/io/grid.hpp"
#include "remelt/io/log_data.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

/// Whether the cells are a clock and temperature channels, rather than a table of heats, tests,
/// lots or histories by heat.
[[nodiscard]] bool is_log(const Grid& grid, const ReadOptions& options = {});

/// Throws InputError if there is no log, or if its times or units could be read in two ways.
/// An option may rename a header to air, metal, setpoint or ignore, to a unit, or to both
/// (metal_F), and the clock to time_s, time_min, time_h, date_dmy or date_mdy.
[[nodiscard]] Log read_log(const Grid& grid, std::string source, const ReadOptions& options = {});

}  // namespace remelt::io
