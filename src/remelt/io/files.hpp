#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace remelt::io {

/// All bytes of a file; "-" is standard input. Throws InputError if it cannot be read.
[[nodiscard]] std::string read_file(const std::string& path);

/// Replaces a file in one step: a reader, a crash or a full disk finds the old or the new whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws InputError if write_file is bound to fail, so that a long job can refuse at its start.
void require_writable(const std::filesystem::path& path);

}  // namespace remelt::io
