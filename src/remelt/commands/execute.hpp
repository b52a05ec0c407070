#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "remelt/commands/command.hpp"

/// Running a command, and writing the files that its arguments name.
namespace remelt::commands {

/// Checks the outputs, runs the job and writes them. A failed run leaves them as they were.
/// The outcome keeps its product only if no file was named for it.
[[nodiscard]] Outcome execute(const Command& command, Arguments arguments, const Control& control);

/// Throws InputError if this file cannot be written, or is one of the inputs.
void check_file(const std::filesystem::path& path, const Arguments& arguments);

/// The same for a file that an option writes beside -o, which must not land on it.
void check_side_file(std::string_view option, const std::filesystem::path& path,
                     const Arguments& arguments);

}  // namespace remelt::commands
