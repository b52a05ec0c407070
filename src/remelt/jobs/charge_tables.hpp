#pragma once

#include <optional>

#include "remelt/core/result.hpp"
#include "remelt/plan/charge.hpp"
#include "remelt/plan/charge_chance.hpp"

namespace remelt::jobs {

/// All that is reported of a plan.
struct ChargeFindings {
  plan::ChargePlan plan;
  plan::Simulation check;
  std::optional<plan::JudgedCharge> own;  ///< the yard's own charge_kg
};

[[nodiscard]] Table lot_table(const plan::ChargeProblem& problem, const ChargeFindings& findings);

/// summary, chemistry, strength, binding, origins and trade_off; any but the first two may be
/// empty.
[[nodiscard]] std::vector<Section> charge_sections(const plan::ChargeProblem& problem,
                                                   const ChargeFindings& findings);

}  // namespace remelt::jobs
