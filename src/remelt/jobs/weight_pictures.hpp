#pragma once

#include <functional>
#include <span>
#include <vector>

#include "remelt/core/result.hpp"
#include "remelt/model/tensile_test.hpp"

namespace remelt::jobs {

/// Adds "weight_map", the weight where only the Mg and Si of a position change, and
/// "tested_alloys", the tests' Mg and Si with near repeats left out.
void add_weight_map(std::vector<Section>& pictures, std::span<const model::TensileTest> tests,
                    std::span<const double> position,
                    const std::function<double(std::span<const double>)>& weight_at);

}  // namespace remelt::jobs
