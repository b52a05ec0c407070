#pragma once

#include <string>

#include "remelt/wrought/cycle_summary.hpp"
#include "remelt/wrought/heat.hpp"

namespace remelt::model {

/// How a heat lies beyond the measurements that the physics was checked against.
struct Extrapolation {
  std::string note;      ///< empty inside the range
  double deviation = 0;  ///< a further standard deviation of strength, by judgement [MPa]
};

/// The range is that of data/strength_range.toml.
[[nodiscard]] Extrapolation extrapolation(const wrought::Heat& heat,
                                          const wrought::CycleSummary& cycle);

/// The physics' standard deviation on studies that it was not fitted to, at this strength [MPa].
[[nodiscard]] double held_out_scatter(double strength);

}  // namespace remelt::model
