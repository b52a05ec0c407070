#pragma once

#include <span>
#include <string>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/model/observations.hpp"

namespace remelt::jobs {

struct CalibrateOptions {
  std::string group_column;  ///< by default the study, or else the heat
  int folds = 5;             ///< further fits, each without some groups, to score on; 0 for none
};

struct Calibrated {
  Result result;
  std::string parameter_file;  ///< its text
  std::vector<Section> pictures;
};

/// Fits the physics to these tests together with the built-in measurements and typical values.
[[nodiscard]] Calibrated calibrate(const HeatsInput& input, const CalibrateOptions& options = {},
                                   const Control& control = {});

/// Three predictions of each observation. held_out is no_value where no fold was run.
struct FitPredictions {
  std::vector<double> built_in;
  std::vector<double> fitted;
  std::vector<double> held_out;
};

/// Sets the table of errors, and notes whether the fit helps on the rows after the built-in ones.
void add_fit_scores(Result& result, std::span<const model::Observation> rows,
                    std::size_t built_in_rows, const FitPredictions& predictions);

}  // namespace remelt::jobs
