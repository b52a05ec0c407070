#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>

#include "remelt/core/control.hpp"
#include "remelt/learn/boosted_trees.hpp"
#include "remelt/learn/calibration.hpp"
#include "remelt/learn/density_weight.hpp"
#include "remelt/learn/familiarity.hpp"
#include "remelt/learn/method.hpp"

namespace remelt::learn {

/// One method's answer, with its standard deviations before they are scaled on held-out errors.
struct Guess {
  double value = 0;
  double spread = 0;  ///< where the tests stand behind it
  double prior = 0;   ///< where they do not; never below the physics' own
  double novelty = 0;
  double weight = 0;
  Widening widening;  ///< in addition to either
};

/// Everything that is fitted to one set of rows.
class Learners {
 public:
  /// Needs at least one row. The result does not depend on the order of the rows.
  [[nodiscard]] static Learners fit(const Dataset& unsorted, const Control& control);
  [[nodiscard]] Guess guess(const Query& query, Method method) const;
  /// For each of `methods`, sharing the work.
  [[nodiscard]] std::array<Guess, methods.size()> guesses(const Query& query) const;

  [[nodiscard]] nlohmann::json to_json() const;
  [[nodiscard]] static Learners from_json(const nlohmann::json& stored, const Query& shape);

 private:
  [[nodiscard]] Guess physics_guess(const Query& query) const;

  BoostedTrees trees_;
  DensityWeight density_;
  Calibration calibration_;
  Familiarity familiarity_;
};

}  // namespace remelt::learn
