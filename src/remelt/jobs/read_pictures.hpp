#pragma once

#include <vector>

#include "remelt/core/result.hpp"

namespace remelt::jobs {

/// For the result of reading a log, the section "readings": each channel, thinned to the lowest and
/// highest reading of each stretch. Nothing for a table or a part.
[[nodiscard]] std::vector<Section> read_pictures(const Result& read);

}  // namespace remelt::jobs
