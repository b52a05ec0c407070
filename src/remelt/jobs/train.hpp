#pragma once

#include <string>

#include "remelt/core/control.hpp"
#include "remelt/jobs/evaluate.hpp"

namespace remelt::jobs {

struct Trained {
  Result result;
  std::string model_file;  ///< its bytes
};

/// Learns from a plant's tensile tests how its metal departs from the physics. The result is
/// that of evaluate.
[[nodiscard]] Trained train(const HeatsInput& input, const wrought::Parameters& parameters,
                            const TrainOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
