#pragma once

#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/model/observations.hpp"
#include "remelt/wrought/parameters.hpp"

namespace remelt::model {

/// From the priors a fit owes nothing to an earlier one, as a fit that holds out groups must. From
/// the built-in parameters it ends much sooner.
enum class FitStart : unsigned char { priors, built_in };

/// The most probable parameters, given their priors and these observations. The loss is robust,
/// and a group of n measurements weighs as sqrt(n) independent ones, because a laboratory's
/// specimens share its errors.
[[nodiscard]] wrought::Parameters fit_physics(const Observations& observations, FitStart start,
                                              const Control& control = {});

/// The physics' value for each row of the observations.
[[nodiscard]] std::vector<double> predict_observations(const wrought::Parameters& parameters,
                                                       const Observations& observations);

}  // namespace remelt::model
