#pragma once

#include <vector>

#include "remelt/wrought/alloy_kinetics.hpp"
#include "remelt/wrought/population.hpp"

namespace remelt::wrought {

/// A size distribution of equivalent spheres.
struct Particles {
  std::vector<Cohort> cohorts;
  Moments moments;

  /// The number mean [m]; no_value without particles.
  [[nodiscard]] double mean_radius() const {
    return moments.number > 0 ? moments.radii / moments.number : no_value;
  }
};

struct Microstructure {
  Particles precipitates;
  Particles clusters;
  double coarse_fraction = 0;  ///< particles too large to harden
  Solute solute;
  double dislocation_density = 0;  ///< left from pre-strain [1/m2]
};

}  // namespace remelt::wrought
