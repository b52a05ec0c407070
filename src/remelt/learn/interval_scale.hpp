#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "remelt/learn/estimate.hpp"
#include "remelt/learn/trial.hpp"

namespace remelt::learn {

/// The physics and its interval when there are no tests.
[[nodiscard]] Estimate untested_estimate(const Query& query);

/// Turns one method's guesses into intervals that held on groups that it had not seen.
class IntervalScale {
 public:
  /// From the held-out errors of these rows. Without any, a guess keeps its prior.
  [[nodiscard]] static IntervalScale fit(const Trial& trial, std::span<const std::size_t> rows,
                                         Method method);
  [[nodiscard]] Estimate estimate(const Guess& guess) const;

  [[nodiscard]] nlohmann::json to_json() const;
  [[nodiscard]] static IntervalScale from_json(const nlohmann::json& stored);

 private:
  double known_ = 1;  // the factor on the spread
  double doubt_ = 1;  // the share of the prior's variance that stays, for want of groups
  double novel_ = 1;  // the factor on the prior, where the query is new; at least 1
};

}  // namespace remelt::learn
