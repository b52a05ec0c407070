#pragma once

#include <string>
#include <string_view>

/// For a front that shows a command as a form.
namespace remelt::commands {

/// The name that assign knows an option by: "--wall-mm" and "WALL_MM" both give "wall_mm".
[[nodiscard]] std::string plain_name(std::string_view name);

}  // namespace remelt::commands
