#pragma once

namespace remelt::commands {

/// What to tell the user of the exception that is being handled, valid as long as that is.
/// It allocates nothing, since memory may be what ran out.
[[nodiscard]] const char* current_failure() noexcept;

}  // namespace remelt::commands
