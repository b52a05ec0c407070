#pragma once

#include <optional>
#include <string>

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/io/output_folder.hpp"
#include "remelt/io/records.hpp"
#include "remelt/model/cast_case.hpp"

namespace remelt::jobs {

struct CastOptions {
  /// A measured cooling curve, to which the mould's h is fitted first.
  std::optional<io::Records> curve;
  std::string probe;  ///< where that was measured; may be empty if the case has one probe
  /// Gets casting.vtu and the frames. The caller commits it.
  io::OutputFolder* folder = nullptr;
  std::optional<double> frame_interval;      ///< [s]
  std::vector<Section>* pictures = nullptr;  ///< gets the tables that only pictures need
};

/// One of examples/, such as "stepped_cylinders".
[[nodiscard]] model::CastCase example_case(const std::string& name);

[[nodiscard]] cast::Voxels voxelise_case(const model::CastCase& given, const Control& control = {});

/// A row for each probe, or without any for each last place to freeze.
[[nodiscard]] Result cast_part(model::CastCase given, const CastOptions& options = {},
                               const Control& control = {});

}  // namespace remelt::jobs
