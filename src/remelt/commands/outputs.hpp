#pragma once

#include <filesystem>
#include <string_view>

#include "remelt/commands/command.hpp"
#include "remelt/io/render.hpp"

/// What the names of a command's outputs mean. Each check throws InputError.
namespace remelt::commands {

/// What -o names.
enum class Target : unsigned char { none, file, folder };

[[nodiscard]] Target target_of(const Command& command, const Arguments& arguments);

/// Of a result that goes to the file of -o.
[[nodiscard]] io::Format output_format(const Arguments& arguments);

void check_output(const Command& command, const Arguments& arguments, Target target);
void check_report(const Arguments& arguments);
/// That it is named once at most.
void check_standard_input(const Arguments& arguments);

/// That this file can be written, and is none of the inputs.
void check_file(const std::filesystem::path& path, const Arguments& arguments);

/// The same for a file that an option writes beside -o, which must not land on it.
void check_side_file(std::string_view option, const std::filesystem::path& path,
                     const Arguments& arguments);

}  // namespace remelt::commands
