#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "remelt/commands/command.hpp"

/// For a front that shows a command as a form.
namespace remelt::commands {

/// The name that assign knows an option by: "--wall-mm" and "WALL_MM" both give "wall_mm".
[[nodiscard]] std::string plain_name(std::string_view name);

/// How the input's headers are understood, for mending a table that `read` refuses. Nothing if the
/// headers themselves cannot be found.
[[nodiscard]] std::optional<Section> columns_seen(const Arguments& arguments);

}  // namespace remelt::commands
