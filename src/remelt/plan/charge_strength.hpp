#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "remelt/plan/charge_problem.hpp"

namespace remelt::plan {

/// Whether the strength model takes this element.
[[nodiscard]] bool moves_strength(std::string_view symbol);

/// The order's process on a melt of these contents, brought within what the model accepts.
[[nodiscard]] model::DescribedHeat heat_of(const ChargeProblem& problem,
                                           std::span<const double> contents);

/// By the model's default method. A melt that is yet to be made is no tested heat.
[[nodiscard]] model::StrengthPrediction predict_melt(const ChargeProblem& problem,
                                                     std::span<const double> contents);

/// The strength about one melt, from two more predictions for each element that moves it.
class StrengthSurface {
 public:
  StrengthSurface(const ChargeProblem& problem, const Analysis& melt);

  /// All but its sd. The mean is over the melt's spread, to second order.
  [[nodiscard]] Reading read(std::size_t strength, bool upper_side) const;

 private:
  struct Chord {
    std::size_t element;
    double down, up;  ///< the steps [wt%]
    model::StrengthPrediction lower, higher;
  };

  std::vector<double> sd_;
  model::StrengthPrediction centre_;
  std::vector<Chord> chords_;
};

}  // namespace remelt::plan
