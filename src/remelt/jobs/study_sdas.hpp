#pragma once

#include <cstdint>
#include <string>

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/learn/grid_search.hpp"

namespace remelt::jobs {

struct SdasStudyOptions {
  bool paper_rates = false;  ///< the paper's cooling rates, in place of a solve
  std::uint64_t seed = 0;    ///< of the splits and the noise
  learn::BoostingGrid grid;
};

struct SdasStudy {
  Result result;
  std::string model_file;  ///< the trees for the relative residual, as `sdas --model` reads them
};

/// The SDAS paper's experiment. All of its data are simulated, from the paper's Equation 4.
[[nodiscard]] SdasStudy study_sdas(const SdasStudyOptions& options = {},
                                   const Control& control = {});

}  // namespace remelt::jobs
