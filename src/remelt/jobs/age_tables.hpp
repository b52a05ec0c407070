#pragma once

#include <span>

#include "remelt/jobs/age_loads.hpp"

namespace remelt::jobs {

/// What `age` found.
struct AgeFindings {
  const model::HeatTable& table;
  std::span<const AgedRow> rows;
  std::span<const OvenLoad> loads;
  plan::AgeingLimits limits;
};

/// The user's columns, then the cycle and the strengths after it. Where no cycle is safe these are
/// empty, and the likeliest one stands in columns of other names.
[[nodiscard]] Table cycles_table(const AgeFindings& found, const model::StrengthModel& model,
                                 learn::Method method);

[[nodiscard]] Table window_table(const AgeFindings& found);
[[nodiscard]] Table chance_map_table(const AgeFindings& found);

}  // namespace remelt::jobs
