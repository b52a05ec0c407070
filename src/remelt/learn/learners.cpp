#include "remelt/learn/learners.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "remelt/core/units.hpp"
#include "remelt/learn/blob.hpp"

namespace remelt::learn {
namespace {

/// Only the calibrated model knows how its error varies from place to place, so every method takes
/// that variance, and its own distance from the calibrated value.
Guess guess_of(Guess guess, Method method, const Posterior& calibrated, double trees) {
  const std::array values{guess.value, trees, std::lerp(guess.value, trees, guess.weight),
                          calibrated.value};
  guess.value = values[index_of(method)];
  const double disagreement = guess.value - calibrated.value;
  guess.spread = std::hypot(calibrated.deviation, disagreement);
  guess.prior = std::hypot(std::max(guess.prior, calibrated.deviation), disagreement);
  return guess;
}

}  // namespace

Learners Learners::fit(const Dataset& unsorted, const Control& control) {
  const Dataset data = unsorted.sorted();  // The trees draw rows by their place.
  Learners fitted;
  fitted.trees_ = BoostedTrees::fit(data.features, data.targets, {}, control);
  fitted.density_ = DensityWeight::fit(data.positions, data.position_floors);
  fitted.calibration_ = Calibration::fit(data, control);
  fitted.familiarity_ = Familiarity::fit(data);
  return fitted;
}

Guess Learners::physics_guess(const Query& query) const {
  const double novelty = familiarity_.novelty(query);
  return {.value = query.physics,
          .prior = query.scatter,
          .novelty = novelty,
          .weight = query.position.empty() ? no_value : density_.weight(query.position),
          .widening = familiarity_.widening(query, novelty)};
}

Guess Learners::guess(const Query& query, Method method) const {
  const bool needs_trees = method == Method::xgboost || method == Method::blend;
  return guess_of(physics_guess(query), method, calibration_.predict(query),
                  needs_trees ? trees_.predict(query.features) : 0);
}

std::array<Guess, methods.size()> Learners::guesses(const Query& query) const {
  const Guess physics = physics_guess(query);
  const Posterior calibrated = calibration_.predict(query);
  const double trees = trees_.predict(query.features);
  std::array<Guess, methods.size()> all;
  std::ranges::transform(methods, all.begin(), [&](Method method) {
    return guess_of(physics, method, calibrated, trees);
  });
  return all;
}

nlohmann::json Learners::to_json() const {
  return {{"trees", trees_.to_json()},
          {"density", density_.to_json()},
          {"calibration", calibration_.to_json()},
          {"familiarity", familiarity_.to_json()}};
}

Learners Learners::from_json(const nlohmann::json& stored, const Query& shape) {
  Learners read;
  read.trees_ = BoostedTrees::from_json(read_member(stored, "trees"));
  read.density_ = DensityWeight::from_json(read_member(stored, "density"));
  read.calibration_ = Calibration::from_json(read_member(stored, "calibration"), shape);
  read.familiarity_ = Familiarity::from_json(read_member(stored, "familiarity"), shape);
  require_intact(read.trees_.feature_count() == shape.features.size() &&
                     read.density_.feature_count() == shape.position.size(),
                 "features");
  return read;
}

}  // namespace remelt::learn
