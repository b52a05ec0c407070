#pragma once

#include "remelt/io/records.hpp"

namespace remelt::jobs {

/// Whether most rows say "simulated" in a column named data, or come from a shipped simulated
/// table. The file's name plays no part: a "simulated press quench" is a real test.
[[nodiscard]] bool is_simulated(const io::Records& tests);

}  // namespace remelt::jobs
