#pragma once

#include <string>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/jobs/heats_input.hpp"

namespace remelt::jobs {

struct TrainOptions {
  std::string group_column;  ///< by default the heat
  /// If given, it gets the tables that only a report needs.
  std::vector<Section>* pictures = nullptr;
};

/// A result with the work behind it, which training goes on from.
struct Evaluated {
  Result result;
  std::vector<model::TensileTest> tests;
  model::Trials trials;
};

/// The RMSE, bias and coverage of each method on held-out groups, and which method to use.
[[nodiscard]] Evaluated evaluate(const HeatsInput& input, const wrought::Parameters& parameters,
                                 const TrainOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
