#pragma once

#include <string>
#include <string_view>

namespace remelt::io::xlsx {

/// Appends text as XML holds it. What XML forbids becomes _xHHHH_, and a byte that is not UTF-8
/// becomes U+FFFD.
void append_escaped(std::string& xml, std::string_view text);

/// Appends parsed text with its _xHHHH_ escapes undone.
void append_unescaped(std::string& out, std::string_view text);

}  // namespace remelt::io::xlsx
