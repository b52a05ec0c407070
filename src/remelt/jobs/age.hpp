#pragma once

#include <optional>

#include "remelt/core/control.hpp"
#include "remelt/jobs/heat_specs.hpp"
#include "remelt/learn/method.hpp"
#include "remelt/model/strength_model.hpp"
#include "remelt/plan/ageing_search.hpp"

namespace remelt::jobs {

struct AgeOptions {
  SpecOptions spec;
  plan::AgeingLimits limits;
  bool one_load = false;  ///< all heats share a cycle, whatever their load column says
  std::optional<learn::Method> method;  ///< by default the model's own
};

/// The shortest safe ageing cycle of each heat or load, with the sections "window" and
/// "chance_map". A heat with no safe cycle is a failed row.
[[nodiscard]] Result age(const io::Records& heats, const model::StrengthModel& model,
                         const AgeOptions& options, const Control& control = {});

}  // namespace remelt::jobs
