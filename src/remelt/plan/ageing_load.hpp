#pragma once

#include <span>

#include "remelt/core/control.hpp"
#include "remelt/model/strength_model.hpp"
#include "remelt/plan/ageing_search.hpp"
#include "remelt/plan/specification.hpp"
#include "remelt/wrought/recipe.hpp"

namespace remelt::plan {

/// A heat that waits for the oven, and what it must reach.
struct UnagedHeat {
  model::DescribedHeat described;  ///< its history is not used
  wrought::Recipe recipe;          ///< with no hold
  StrengthLimits limits;

  [[nodiscard]] model::DescribedHeat aged(double celsius, double hours) const;
};

/// The chance of the heat that is least likely to pass. The model and the heats must outlive the
/// curve, which throws SolveError if the physics does not finish.
[[nodiscard]] ChanceCurve least_chance(const model::StrengthModel& model, learn::Method method,
                                       std::span<const UnagedHeat> load,
                                       const Control& control = {});

[[nodiscard]] Smoothness smoothness_of(learn::Method method);

}  // namespace remelt::plan
