#pragma once

#include "remelt/model/cast_case.hpp"

namespace remelt::model {

/// What the case's guesses could do to the freezing times that it gave. Each is judged on a flat
/// wall, which costs no second solve, and counts for the whole part.
[[nodiscard]] TimeDoubt doubt_from_guesses(const CastCase& given,
                                           std::span<const cast::MetalCell> solved);

}  // namespace remelt::model
