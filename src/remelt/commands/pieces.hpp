#pragma once

#include "remelt/commands/command.hpp"

namespace remelt::commands {

/// A command, or one that only a library offers: "thermal history" or "size distribution".
[[nodiscard]] const Command& command_or_piece(std::string_view name);

}  // namespace remelt::commands
