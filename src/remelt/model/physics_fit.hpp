#pragma once

#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/model/observations.hpp"
#include "remelt/wrought/parameters.hpp"

namespace remelt::model {

/// The most probable parameters, given their priors and these observations. The loss is robust,
/// and a group of n measurements weighs as sqrt(n) independent ones, because a laboratory's
/// specimens share its errors. It starts from the priors, so it owes nothing to an earlier fit.
[[nodiscard]] wrought::Parameters fit_physics(const Observations& observations,
                                              const Control& control = {});

/// The physics' value for each row of the observations.
[[nodiscard]] std::vector<double> predict_observations(const wrought::Parameters& parameters,
                                                       const Observations& observations);

}  // namespace remelt::model
