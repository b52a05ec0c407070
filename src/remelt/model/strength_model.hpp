#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/learn/hybrid.hpp"
#include "remelt/model/assessed_heat.hpp"
#include "remelt/model/tensile_test.hpp"
#include "remelt/model/test_coverage.hpp"
#include "remelt/wrought/parameters.hpp"

namespace remelt::model {

/// Of the physics' standardised errors in Rp0.2 and Rm, in 39 published tests (docs/standards.md).
inline constexpr double published_correlation = 0.8;

/// The physics, and any correction of it that was learned from tests.
struct StrengthModel {
  std::string name = "built-in physics";
  wrought::Parameters parameters;
  std::vector<TensileTest> tests;
  TestCoverage coverage{tests};
  std::array<std::optional<learn::Hybrid>, 2> learned;  ///< for each strength that was measured
  learn::Method default_method = learn::Method::physics;
  double error_correlation = published_correlation;  ///< between the two strengths; 0 to 0.95
  std::string notice;  ///< for every result from this model; usually empty

  [[nodiscard]] bool trained() const { return !tests.empty(); }
};

/// The cross-validation of each strength; one that was never measured has no rows.
using Trials = std::array<learn::Trial, 2>;

/// Throws SolveError, naming the test, if the physics of one does not finish.
[[nodiscard]] Trials run_trials(const wrought::Parameters& parameters,
                                const std::vector<TensileTest>& tests, const Control& control = {});

/// From the trials of these tests, which choose the default method and scale the intervals.
[[nodiscard]] StrengthModel train(const wrought::Parameters& parameters,
                                  std::vector<TensileTest> tests, const Trials& trials,
                                  const Control& control = {});
/// Runs the trials first.
[[nodiscard]] StrengthModel train(const wrought::Parameters& parameters,
                                  std::vector<TensileTest> tests, const Control& control = {});

/// Rp0.2 and Rm [MPa]. Neither the value nor an end of the interval is ever lower for Rm.
struct StrengthPrediction {
  std::array<double, 2> value{no_value, no_value};
  std::array<double, 2> below{no_value, no_value};  ///< the split standard deviation
  std::array<double, 2> above{no_value, no_value};
  double weight = no_value;  ///< the paper's c

  [[nodiscard]] learn::Estimate estimate(std::size_t strength) const {
    return {value[strength], below[strength], above[strength], weight};
  }
};

/// What a search can do without. What is not wanted may be no_value.
struct Wanted {
  bool tensile = true;
  bool weight = true;
};

/// A strength that the model's tests lacked comes from the physics.
[[nodiscard]] StrengthPrediction predict(const StrengthModel& model, const AssessedHeat& heat,
                                         learn::Method method, Wanted wanted = {});

}  // namespace remelt::model
