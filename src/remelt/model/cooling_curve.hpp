#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/piecewise_linear.hpp"
#include "remelt/core/units.hpp"
#include "remelt/io/records.hpp"

namespace remelt::model {

/// One thermocouple's readings.
struct CoolingCurve {
  std::string source;
  std::string channel;
  /// [K] against the logger's clock [s], from the hottest reading on: before it, the thermocouple
  /// was still warming.
  PiecewiseLinear temperature;
  std::vector<std::string> notes;
};

/// The only temperature channel, or of several the one with this name. Throws InputError.
[[nodiscard]] CoolingCurve read_cooling_curve(const io::Records& records,
                                              std::string_view channel = {});

/// When a temperature first falls to a level; no_value if it starts below or stays above.
[[nodiscard]] double first_fall(const PiecewiseLinear& temperature, double level);

/// When it falls to a level for good, so after any recalescence; no_value likewise.
[[nodiscard]] double final_fall(const PiecewiseLinear& temperature, double level);

/// From the first fall to the liquidus to the final fall to the solidus, or to the end of an
/// undercooled arrest below it [s]. Throws InputError if the curve does not span both.
[[nodiscard]] double freezing_time(const CoolingCurve& curve, double liquidus, double solidus);

}  // namespace remelt::model
