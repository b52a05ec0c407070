#pragma once

#include <vector>

#include "remelt/plan/charge_problem.hpp"

namespace remelt::plan {

/// The standard normal distribution, and its inverse.
[[nodiscard]] double chance_within(double deviations);
[[nodiscard]] double deviations_for(double chance);

/// The chance of meeting all limits together; no_value if a reading is unknown.
[[nodiscard]] double joint_chance(const ChargeProblem& problem, const Analysis& melt,
                                  const std::vector<Reading>& readings);

struct Simulation {
  std::vector<double> chances;  ///< of meeting each limit
  double joint = no_value;
};

inline constexpr std::size_t simulated_melts = 20'000;
inline constexpr std::size_t simulated_strengths = 2'000;

/// A seeded Monte Carlo of a charge: every lot's contents are drawn, and the first melts go through
/// the strength model itself.
[[nodiscard]] Simulation simulate(const ChargeProblem& problem, const Charge& charge,
                                  const Control& control = {});

}  // namespace remelt::plan
