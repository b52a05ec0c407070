#pragma once

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"

namespace remelt::jobs {

/// Predicts published measurements, then shows learning, a casting and a charge on invented data.
[[nodiscard]] Result demo(const Control& control = {});

}  // namespace remelt::jobs
