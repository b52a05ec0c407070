#pragma once

#include <stop_token>
#include <vector>

namespace remelt::cli {

/// Ctrl-C, a plain kill, and the closing of the terminal unless nohup has it ignored.
[[nodiscard]] std::vector<int> ending_signals();

/// From now on those signals ask for a stop. The program ends anyway two seconds later, or at a
/// second Ctrl-C, since a job may be waiting for its input.
[[nodiscard]] std::stop_token stop_on_signals();

/// The exit code after such a stop, as a shell gives it.
[[nodiscard]] int stopped_code();

}  // namespace remelt::cli
