#pragma once

#include <vector>

#include "remelt/core/result.hpp"
#include "remelt/model/strength_model.hpp"

/// The tables that the reports of train and evaluate draw. "parity" has each method's held-out
/// predictions of a few thousand rows at most. "learning" has its RMSE on the same folds when it
/// learns from fewer groups, and last from all. Both are empty if no group could be held out.
namespace remelt::jobs {

/// With the map of the weight. The learning curves are of the strength that has more tests.
[[nodiscard]] std::vector<Section> tensile_test_pictures(
    const std::vector<model::TensileTest>& tests, const model::Trials& trials,
    const Control& control = {});

/// Of measured SDAS, in um.
[[nodiscard]] std::vector<Section> section_pictures(const learn::Trial& trial,
                                                    const Control& control = {});

}  // namespace remelt::jobs
