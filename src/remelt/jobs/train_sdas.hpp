#pragma once

#include "remelt/cast/sdas_laws.hpp"
#include "remelt/jobs/train.hpp"

namespace remelt::jobs {

/// Whether a table of tests holds measured spacings, and so is a foundry's.
[[nodiscard]] bool has_measured_sdas(const io::Records& tests);

/// Scores every method of calibrating a law on held-out groups of a foundry's sections. With
/// tensile tests beside them, it scores the Hall-Petch relation too.
[[nodiscard]] Result evaluate_sdas(const io::Records& sections, cast::SdasLaw law,
                                   const TrainOptions& options = {}, const Control& control = {});

/// The same, and the model that all the sections give.
[[nodiscard]] Trained train_sdas(const io::Records& sections, cast::SdasLaw law,
                                 const TrainOptions& options = {}, const Control& control = {});

}  // namespace remelt::jobs
