#pragma once

#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"

namespace remelt::jobs {

/// Predicts published measurements, then shows learning, a casting and a charge on invented data.
/// `pictures` gets the tables that only its pictures need.
[[nodiscard]] Result demo(const Control& control = {}, std::vector<Section>* pictures = nullptr);

}  // namespace remelt::jobs
