#pragma once

#include <map>
#include <string_view>

namespace remelt::report {

/// The bytes of every page, style and script of web/, by its path there.
[[nodiscard]] const std::map<std::string_view, std::string_view>& web_files();

/// plotly.min.js, as the build found it.
[[nodiscard]] std::string_view plotting_library();

}  // namespace remelt::report
