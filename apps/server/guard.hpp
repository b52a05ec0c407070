#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace remelt::server {

/// A header's value; empty if the request has none.
using Headers = std::function<std::string(const char* name)>;

/// Throws Refusal unless the request comes from the workbench's own page, or from no page at all.
void check_sender(std::string_view method, std::string_view path, const Headers& header);

/// The hash is that of the import map in web/workbench/index.html.
inline constexpr const char* content_security_policy =
    "default-src 'self'; script-src 'self' 'sha256-QmbGAwc1PcLbz3aUtQz19324KnaYxqSk9KsDKIZMOEc='; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

}  // namespace remelt::server
