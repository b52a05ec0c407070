#pragma once

#include <array>
#include <span>
#include <string>
#include <unordered_set>

#include "remelt/model/assessed_heat.hpp"
#include "remelt/model/tensile_test.hpp"

namespace remelt::model {

/// Which heats a model has tests of, and which inputs those tests lacked.
class TestCoverage {
 public:
  explicit TestCoverage(std::span<const TensileTest> tests);

  [[nodiscard]] bool has_heat(const std::string& name) const { return heats_.contains(name); }
  /// Whether nearly all of the tests did.
  [[nodiscard]] bool lacked(Input input) const {
    return ignorance_[static_cast<std::size_t>(input)] > 0;
  }

  /// Standard deviations to add for the inputs that this heat gives and the tests lacked [MPa].
  /// The tests were learned as if they had the typical value, and may have had any plausible one.
  [[nodiscard]] Reach unmatched(const wrought::Parameters& parameters,
                                const AssessedHeat& heat) const;

 private:
  std::unordered_set<std::string> heats_;
  std::array<double, input_columns.size()> ignorance_{};  // 1 if no test gave it; 0 if a fifth did
};

}  // namespace remelt::model
