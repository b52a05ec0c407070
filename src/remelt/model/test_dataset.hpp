#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/learn/dataset.hpp"
#include "remelt/model/assessed_heat.hpp"
#include "remelt/model/tensile_test.hpp"

namespace remelt::model {

/// Throws SolveError, naming the test, if the physics of one does not finish.
[[nodiscard]] std::vector<AssessedHeat> solve_tests(const wrought::Parameters& parameters,
                                                    std::span<const TensileTest> tests,
                                                    const Control& control = {});

/// The tests that measured this strength, in their order. A group has one number in both strengths.
[[nodiscard]] learn::Dataset dataset_of(std::span<const TensileTest> tests,
                                        std::span<const AssessedHeat> solved, std::size_t strength);

}  // namespace remelt::model
