#pragma once

#include <string_view>

namespace remelt {

/// The bytes of a file of data/ or examples/, by its path from the project's root.
[[nodiscard]] std::string_view embedded_file(std::string_view path);

/// The version of remelt.
[[nodiscard]] std::string_view version();

}  // namespace remelt
