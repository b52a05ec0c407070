#pragma once

#include <string>

#include "remelt/wrought/cycle_summary.hpp"
#include "remelt/wrought/heat.hpp"

namespace remelt::model {

/// How a heat lies beyond the measurements that the physics was checked against.
struct Extrapolation {
  std::string note;  ///< empty inside the range
};

/// The range is that of data/strength_range.toml.
[[nodiscard]] Extrapolation extrapolation(const wrought::Heat& heat,
                                          const wrought::CycleSummary& cycle);

}  // namespace remelt::model
