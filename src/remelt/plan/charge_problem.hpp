#pragma once

#include <span>
#include <vector>

#include "remelt/model/strength_model.hpp"
#include "remelt/plan/order.hpp"

namespace remelt::plan {

/// The kilograms charged of each of a problem's lots.
using Charge = std::vector<double>;

/// A limited quantity of one melt: normal, and linear in the contents nearby.
struct Reading {
  double mean = no_value;
  double sd = no_value;
  double model_sd = 0;            ///< the strength model's part of sd, on the limit's side
  std::vector<double> slopes;     ///< of the mean, by element
  std::vector<double> sd_slopes;  ///< of model_sd, by element

  /// How far the limit is passed, this many deviations out.
  [[nodiscard]] double excess(const Limit& limit, double deviations) const {
    return (limit.sign() * (mean - limit.bound)) + (deviations * sd);
  }
  /// How many deviations lie between the mean and the limit; infinite if there is no spread.
  [[nodiscard]] double clearance(const Limit& limit) const;
};

/// An excess below this share of a limit's scale is rounding.
inline constexpr double limit_tolerance = 1e-8;

/// An order, the lots that may fill it with the heel last, and the model of its strength.
struct ChargeProblem {
  Yard yard;
  Order order;
  const model::StrengthModel* model;

  /// Marks the lots that lack a needed figure. Throws InputError if the rest cannot give the metal.
  ChargeProblem(Yard lots, Order wanted, const model::StrengthModel& strength_model);

  [[nodiscard]] double metal_kg(const Charge& charge) const;
  /// An element is unknown if any charged lot has no figure for it.
  [[nodiscard]] Analysis blend(const Charge& charge) const;
  /// One for each limit.
  [[nodiscard]] std::vector<Reading> read(const Analysis& melt) const;

  /// Totals; no_value if a charged lot lacks the figure.
  [[nodiscard]] double cost(const Charge& charge) const;
  [[nodiscard]] double co2_kg(const Charge& charge) const;
  /// Of the metal.
  [[nodiscard]] double share(const Charge& charge, Origin origin) const;
  [[nodiscard]] double scrap_share(const Charge& charge) const {
    return share(charge, Origin::process) + share(charge, Origin::post_consumer);
  }
};

}  // namespace remelt::plan
