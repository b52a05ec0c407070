#pragma once

#include "remelt/commands/command.hpp"

namespace remelt::commands {

/// Checks the outputs, runs the job and writes them. A failed run leaves them all as they were.
/// The outcome keeps its product only if no file was named for it.
[[nodiscard]] Outcome execute(const Command& command, Arguments arguments, const Control& control);

}  // namespace remelt::commands
