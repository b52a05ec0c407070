#pragma once

#include <string>

#include "remelt/core/control.hpp"
#include "remelt/jobs/heats_input.hpp"

namespace remelt::jobs {

struct CalibrateOptions {
  std::string group_column;  ///< by default the study, or else the heat
  int folds = 5;             ///< further fits, each without some groups, to score on; 0 for none
};

struct Calibrated {
  Result result;
  std::string parameter_file;  ///< its text
};

/// Fits the physics to these tests together with the built-in measurements and typical values.
[[nodiscard]] Calibrated calibrate(const HeatsInput& input, const CalibrateOptions& options = {},
                                   const Control& control = {});

}  // namespace remelt::jobs
