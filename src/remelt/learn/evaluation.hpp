#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "remelt/learn/estimate.hpp"
#include "remelt/learn/trial.hpp"

namespace remelt::learn {

/// From what was learned to the unit in which errors are wanted; nullptr if they are the same.
using Conversion = double (*)(double);

/// Predictions against measurements. Its figures are no_value while it has none.
class Score {
 public:
  /// An estimate without an interval leaves the coverage without a value.
  void add(const Estimate& estimate, double measured, Conversion to_unit = nullptr);

  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double rmse() const;
  [[nodiscard]] double bias() const;      ///< predicted less measured
  [[nodiscard]] double coverage() const;  ///< the share inside the interval

 private:
  double count_ = 0;
  double errors_ = 0;
  double squares_ = 0;
  double covered_ = 0;
};

struct Evaluation {
  std::array<Score, methods.size()> by_method;
  Score by_default;
};

/// Scores one of the trials. No fold's own errors enter its intervals or the choice of its default.
/// Without folds only the physics is scored, with its own interval.
[[nodiscard]] Evaluation evaluate(std::span<const Trial> trials, std::size_t quantity,
                                  Conversion to_unit = nullptr);

/// The score of predicting each row by the mean of the other folds' rows that have its label or,
/// where it has none or they lack it, of those of the nearest materials.
[[nodiscard]] Score score_average(const Trial& trial, std::span<const std::string_view> labels);

}  // namespace remelt::learn
