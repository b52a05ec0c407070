#pragma once

#include <cstddef>

#include "remelt/cast/solidification.hpp"
#include "remelt/model/cooling_curve.hpp"

namespace remelt::model {

struct InterfaceFit {
  double scale = 1;  ///< of the mould's interface coefficient
  /// An error of 5 % in the measured times, or in the heat to be removed, changes h by this factor.
  double leeway = 1;
  double misfit = 0;        ///< root mean square, over the readings that were fitted [K]
  double clock_offset = 0;  ///< the logger's time at the start of the pour [s]
  std::size_t solves = 0;
};

/// With the mould's interface coefficient multiplied at every temperature.
[[nodiscard]] cast::Casting with_scaled_interface(cast::Casting casting, double scale);

/// Throws InputError if too little of the freezing was logged to determine h.
void require_fittable(const CoolingCurve& curve, const cast::FreezingPath& path);

/// Scales the mould's h until a probe cools as the curve does, whatever the logger's clock read at
/// the pour. Throws InputError if the curve cannot determine h, or if no h matches it.
[[nodiscard]] InterfaceFit fit_interface(const cast::Voxels& voxels, cast::Casting casting,
                                         std::size_t probe, const CoolingCurve& curve,
                                         double step_share, const Control& control = {});

}  // namespace remelt::model
