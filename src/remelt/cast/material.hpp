#pragma once

#include <optional>

#include "remelt/cast/freezing_path.hpp"
#include "remelt/core/piecewise_linear.hpp"

namespace remelt::cast {

/// Thermal properties against temperature [K].
struct Material {
  double density = 0;             ///< [kg/m3]; constant, as the grid does not shrink
  PiecewiseLinear conductivity;   ///< [W/(m K)]
  PiecewiseLinear specific_heat;  ///< without the latent heat [J/(kg K)]
  double latent_heat = 0;         ///< [J/kg], released in proportion to the solid fraction
  std::optional<FreezingPath> path;
};

}  // namespace remelt::cast
