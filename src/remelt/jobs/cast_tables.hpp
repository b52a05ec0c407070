#pragma once

#include "remelt/core/result.hpp"
#include "remelt/model/cast_case.hpp"
#include "remelt/model/last_places.hpp"

namespace remelt::jobs {

struct SolvedCase {
  const model::CastCase& given;
  const cast::Grid& grid;
  double volume;  ///< of the metal on the grid [m3]
  const cast::Solidification& solved;
  const model::LastPlaces& places;
};

/// The tables and notes of `cast`.
[[nodiscard]] Result cast_result(const SolvedCase& run);

}  // namespace remelt::jobs
