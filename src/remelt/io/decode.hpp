#pragma once

#include <string>
#include <string_view>

namespace remelt::io {

/// A text file's bytes as UTF-8 without a byte order mark. Throws InputError for any other file.
[[nodiscard]] std::string decode(std::string bytes, std::string_view source);

}  // namespace remelt::io
