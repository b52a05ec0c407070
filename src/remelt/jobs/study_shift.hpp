#pragma once

#include <cstdint>
#include <string>

#include "remelt/core/control.hpp"
#include "remelt/jobs/heats_input.hpp"

namespace remelt::jobs {

struct ShiftOptions {
  std::uint64_t seed = 0;    ///< of the shuffle
  std::string group_column;  ///< what makes one alloy; by default the heat
};

/// The shipped tests of a simulated plant, shaped like the hybrid strength paper's.
[[nodiscard]] HeatsInput simulated_plant();

/// The hybrid strength paper's experiment on these tests, split by rows and by whole alloys.
/// Throws InputError if they are too few, or lack either 6060 or other alloys.
[[nodiscard]] Result study_shift(const HeatsInput& input, const wrought::Parameters& parameters,
                                 const ShiftOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
