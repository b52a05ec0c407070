#pragma once

#include <array>
#include <string>

#include "remelt/model/described_heat.hpp"
#include "remelt/wrought/ageing.hpp"
#include "remelt/wrought/cycle_summary.hpp"

namespace remelt::model {

/// How far a strength may lie below and above its prediction; both are positive [MPa].
struct Reach {
  double below = 0;
  double above = 0;
};

using Reaches = std::array<Reach, input_columns.size()>;

/// What is doubtful in the physics of one strength of one heat.
struct PhysicsError {
  double scatter = 0;        ///< standard deviation against studies that were held out [MPa]
  double extrapolation = 0;  ///< a further one, for lying beyond the validated range [MPa]
  Reaches absent{};          ///< over each assumed input's plausible range
};

struct PhysicsErrors {
  std::array<PhysicsError, 2> strengths;  ///< Rp0.2, Rm
  std::string note;                       ///< empty inside the validated range
};

/// Costs no further solve, and is smooth in the heat.
[[nodiscard]] PhysicsErrors physics_errors(const wrought::Parameters& parameters,
                                           const DescribedHeat& described,
                                           const wrought::CycleSummary& cycle,
                                           const wrought::Strength& physics);

/// How far each assumed input could move a strength. The history is not read.
[[nodiscard]] Reaches absent_reaches(const wrought::Parameters& parameters,
                                     const DescribedHeat& described,
                                     const wrought::CycleSummary& cycle,
                                     const wrought::YieldStrength& parts);

/// The solute after the quench, over that after the typical solution treatment and a water quench.
[[nodiscard]] double retained_solute(const wrought::Parameters& parameters,
                                     const wrought::Heat& heat, const wrought::CycleSummary& cycle);

}  // namespace remelt::model
