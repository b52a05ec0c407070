#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>

namespace remelt::io {

/// A user's settings, in any encoding. Throws InputError, with the line, if they are not TOML, and
/// with the advice if the file is far too large to be settings.
[[nodiscard]] toml::table parse_toml(std::string_view bytes, const std::string& source,
                                     std::string_view advice);

/// "case.toml, line 3, column 1".
[[nodiscard]] std::string located(const std::string& source, const toml::source_region& region);

}  // namespace remelt::io
