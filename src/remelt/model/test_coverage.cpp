#include "remelt/model/test_coverage.hpp"

#include <algorithm>
#include <cmath>

#include "remelt/learn/estimate.hpp"
#include "remelt/learn/statistics.hpp"

namespace remelt::model {

TestCoverage::TestCoverage(std::span<const TensileTest> tests) {
  if (tests.empty()) return;
  for (const TensileTest& test : tests) heats_.insert(test.name);
  for (std::size_t i = 0; i < ignorance_.size(); ++i) {
    const auto given = std::ranges::count_if(tests, [&](const TensileTest& test) {
      return !test.described.assumed.has(static_cast<Input>(i));
    });
    ignorance_[i] =
        1 - learn::smooth_step(5 * static_cast<double>(given) / static_cast<double>(tests.size()));
  }
}

Reach TestCoverage::unmatched(const wrought::Parameters& parameters,
                              const AssessedHeat& heat) const {
  Assumed inputs;
  for (std::size_t i = 0; i < ignorance_.size(); ++i) {
    const auto input = static_cast<Input>(i);
    if (lacked(input) && !heat.outline().assumed.has(input)) inputs.add(input);
  }
  if (inputs == Assumed()) return {};
  const Reaches reaches =
      absent_reaches(parameters, {heat.outline().heat, inputs}, heat.solved().cycle(),
                     heat.solved().physics().contributions);
  // If the tests' true value made them weaker, this heat is stronger than they suggest.
  double below = 0;
  double above = 0;
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    below += ignorance_[i] * square(reaches[i].above / learn::interval_deviations);
    above += ignorance_[i] * square(reaches[i].below / learn::interval_deviations);
  }
  return {std::sqrt(below), std::sqrt(above)};
}

}  // namespace remelt::model
