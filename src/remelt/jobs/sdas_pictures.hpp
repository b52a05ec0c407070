#pragma once

#include <vector>

#include "remelt/core/result.hpp"
#include "remelt/io/field.hpp"
#include "remelt/io/records.hpp"
#include "remelt/model/cooling_curve.hpp"
#include "remelt/model/field_sdas.hpp"

namespace remelt::jobs {

inline constexpr std::size_t most_spacings = 30;
inline constexpr std::size_t most_cloud_points = 10'000;

/// "spacings": of a result of sdas, the coarsest rows, coarsest first, with their `row` from 1.
[[nodiscard]] Section spacings_picture(const Table& rows);

/// The curve, and as "levels" the liquidus and solidus of the coarsest row's melt.
[[nodiscard]] std::vector<Section> curve_pictures(const model::CoolingCurve& curve,
                                                  const Table& rows, const io::Records& melts,
                                                  const model::SdasModel& model);

struct CorrectedField {
  const io::MeshField& field;
  const model::FreezingField& freezing;
  const model::SlownessHistogram& histogram;
  bool is_in_mm;
};

/// The field for the coarsest melts, as the columns sdas_1 and so on. Places on a lattice give
/// block_pictures. Others give a "cloud" of the slowest place in each neighbourhood, slowest first.
[[nodiscard]] std::vector<Section> field_pictures(const CorrectedField& corrected,
                                                  const Table& rows, const io::Records& melts,
                                                  const model::SdasModel& model);

}  // namespace remelt::jobs
