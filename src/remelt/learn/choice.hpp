#pragma once

#include <cstddef>
#include <set>
#include <span>

#include "remelt/core/units.hpp"
#include "remelt/learn/trial.hpp"

namespace remelt::learn {

/// How much lower one method's RMSE is than another's, as a mean over the held-out groups.
struct Gain {
  double mean = no_value;
  double uncertainty = no_value;  ///< one-sided, at 95 %; no_value with fewer than two groups
  bool harmless = false;          ///< whether no quantity's RMSE over all its rows is higher

  [[nodiscard]] bool clear() const { return harmless && mean > uncertainty; }
};

struct Choice {
  Method method = Method::physics;
  Method challenger =
      Method::calibrated;  ///< the method chosen or, if that is physics, the nearest
  Gain gain;               ///< of the challenger over the physics
  std::size_t groups = 0;
};

/// One default for the quantities of these trials, which must number their groups alike. Physics,
/// calibrated, blend and xgboost are tried in turn, and each must clearly beat the best before it.
[[nodiscard]] Choice choose_default(std::span<const Trial> trials,
                                    const std::set<std::size_t>& ignored_groups = {});

}  // namespace remelt::learn
