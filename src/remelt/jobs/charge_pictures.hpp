#pragma once

#include <vector>

#include "remelt/core/result.hpp"

namespace remelt::jobs {

/// The section "charged": the lots of the plan or of the yard's own charge, the heaviest first.
[[nodiscard]] std::vector<Section> charge_pictures(const Result& plan);

}  // namespace remelt::jobs
