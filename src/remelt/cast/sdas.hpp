#pragma once

#include <cmath>

namespace remelt::cast {

/// Secondary dendrite arm spacing [m] after a local freezing time [s], whatever the chemistry:
/// 7.93 t^(1/3) um. That is the SDAS paper's 18.0 um at 4.1 K/s, over its freezing range of 48 K.
[[nodiscard]] inline double baseline_sdas(double freezing_time) {
  return 7.93e-6 * std::cbrt(freezing_time);
}

}  // namespace remelt::cast
