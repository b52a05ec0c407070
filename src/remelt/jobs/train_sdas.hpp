#pragma once

#include "remelt/cast/sdas_laws.hpp"
#include "remelt/jobs/train.hpp"

namespace remelt::jobs {

/// Whether a table of tests holds measured spacings, and so is a foundry's.
[[nodiscard]] bool has_measured_sdas(const io::Records& tests);

/// Calibrates a law on a foundry's sections, and scores every method on held-out groups. With
/// tensile tests beside them, it fits the Hall-Petch relation too.
[[nodiscard]] Trained train_sdas(const io::Records& sections, cast::SdasLaw law,
                                 const TrainOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
