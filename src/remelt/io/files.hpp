#pragma once

#include <string>

namespace remelt::io {

/// All bytes of a file; "-" is standard input. Throws InputError if it cannot be read.
[[nodiscard]] std::string read_file(const std::string& path);

}  // namespace remelt::io
