#pragma once

#include <string_view>

/// What the words in a table of heats say of the process. They are given in lower case.
namespace remelt::model {

/// Whether a temper, or a spec such as 6060-t4, is T1 or a kind of T4.
[[nodiscard]] bool is_naturally_aged(std::string_view temper);

/// A typical cooling rate for a medium [K/s]: infinite for water, and no_value if it is not known.
[[nodiscard]] double quench_rate_of(std::string_view medium);

}  // namespace remelt::model
