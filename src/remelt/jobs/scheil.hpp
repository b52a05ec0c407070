#pragma once

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/io/records.hpp"

namespace remelt::jobs {

/// The freezing path of each melt, a row a point, and a section with a row a melt.
[[nodiscard]] Result scheil(const io::Records& melts, const Control& control = {});

}  // namespace remelt::jobs
