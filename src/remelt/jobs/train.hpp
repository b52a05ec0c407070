#pragma once

#include <string>

#include "remelt/core/control.hpp"
#include "remelt/jobs/heats_input.hpp"

namespace remelt::jobs {

struct TrainOptions {
  std::string group_column;  ///< by default the heat
};

struct Trained {
  Result result;
  std::string model_file;  ///< its bytes
};

/// Learns from a plant's tensile tests how its metal departs from the physics.
[[nodiscard]] Trained train(const HeatsInput& input, const wrought::Parameters& parameters,
                            const TrainOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
