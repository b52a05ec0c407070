#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "remelt/core/units.hpp"

namespace remelt::model {

/// strength = sigma0 + k / sqrt(SDAS), fitted to a foundry's tests. In MPa and um.
struct HallPetch {
  double sigma0 = no_value;
  double k = no_value;
  double finest = no_value;  ///< the tested range of SDAS
  double coarsest = no_value;
  double reach = no_value;    ///< half of a test's 90 % interval inside that range
  double k_reach = no_value;  ///< and of k's

  [[nodiscard]] double at(double sdas_um) const { return sigma0 + (k / std::sqrt(sdas_um)); }
  /// Half of a test's 90 % interval at any SDAS.
  [[nodiscard]] double reach_at(double sdas_um) const;
};

struct SpacedTest {
  std::string group;
  double sdas_um = 0;
  double strength = 0;

  auto operator<=>(const SpacedTest&) const = default;
};

/// Figures that the tests cannot give are no_value.
struct HallPetchFit {
  HallPetch relation;
  std::size_t tests = 0;
  double sigma0_uncertainty = no_value;  ///< half of a 95 % interval
  double k_uncertainty = no_value;
  double rmse = no_value;       ///< on held-out groups
  double mean_rmse = no_value;  ///< of the other groups' mean strength
  std::string objection;        ///< why the relation must not be used; empty if it may
};

/// Least squares, scored by holding out each group. A test that is given twice counts once.
[[nodiscard]] HallPetchFit fit_hall_petch(std::vector<SpacedTest> tests);

}  // namespace remelt::model
