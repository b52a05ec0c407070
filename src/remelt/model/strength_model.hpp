#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/learn/hybrid.hpp"
#include "remelt/model/assessed_heat.hpp"
#include "remelt/model/tensile_test.hpp"
#include "remelt/wrought/parameters.hpp"

namespace remelt::model {

/// The physics, and any correction of it that was learned from tests.
struct StrengthModel {
  std::string name = "built-in physics";
  wrought::Parameters parameters;
  std::vector<TensileTest> tests;
  std::array<std::optional<learn::Hybrid>, 2> learned;  ///< for each strength that was measured
  learn::Method default_method = learn::Method::physics;
  std::string notice;  ///< for every result from this model; usually empty

  [[nodiscard]] bool trained() const { return !tests.empty(); }
};

/// Throws SolveError, naming the test, if the physics of one does not finish.
[[nodiscard]] StrengthModel train(const wrought::Parameters& parameters,
                                  std::vector<TensileTest> tests, const Control& control = {});

struct StrengthPrediction {
  std::array<double, 2> value{};  ///< Rp0.2 and Rm, which is never the lower [MPa]
  double weight = no_value;       ///< the paper's c
};

/// A strength that the model's tests lacked comes from the physics.
[[nodiscard]] StrengthPrediction predict(const StrengthModel& model, const AssessedHeat& heat,
                                         learn::Method method);

}  // namespace remelt::model
