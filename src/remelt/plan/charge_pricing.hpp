#pragma once

#include <vector>

namespace remelt::plan {

/// The best blend x of lots when contents and spreads have prices instead of limits:
/// minimise costs . x + sum over elements of price sqrt(sum variance x^2), within bounds.
struct BlendPricing {
  struct Spread {
    double price;
    const std::vector<double>* variances;  ///< by lot
    double guess;                          ///< of the blend's deviation
  };
  struct Answer {
    std::vector<double> blend;
    std::vector<double> slopes;  ///< of the value by lot, when the other lots make room
  };

  std::vector<double> costs;
  std::vector<Spread> spreads;
  std::vector<double> lower;
  std::vector<double> upper;
  double least_total = 1;
  double most_total = 1;

  /// Never worse than a blend whose deviations are the guesses, and exact without spreads.
  [[nodiscard]] Answer solve() const;
};

/// sqrt(sum variance x^2).
[[nodiscard]] double deviation_of(const std::vector<double>& variances,
                                  const std::vector<double>& blend);

}  // namespace remelt::plan
