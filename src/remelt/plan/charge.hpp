#pragma once

#include <vector>

#include "remelt/plan/charge_problem.hpp"

namespace remelt::plan {

/// A charge, and how it stands against the limits.
struct JudgedCharge {
  Charge charge;
  Analysis melt;
  std::vector<Reading> readings;
  double joint = no_value;
};

[[nodiscard]] JudgedCharge judge(const ChargeProblem& problem, Charge charge);

struct ChargePlan {
  JudgedCharge best;
  int decimals = 1;  ///< to which its kilograms are rounded
  /// The gain at the margin, in money, kg of CO2e or kg of post-consumer metal.
  std::vector<double> limit_worth;  ///< for a unit more room
  std::vector<double> stock_worth;  ///< for a kilogram more stock
  /// The cheapest charge at each share of scrap, from the least that meets the order to the most.
  std::vector<JudgedCharge> trade_off;
};

/// Throws InputError, naming the conflict and its remedies, if no charge meets the order.
[[nodiscard]] ChargePlan plan_charge(const ChargeProblem& problem, const Control& control = {});

}  // namespace remelt::plan
