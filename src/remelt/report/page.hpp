#pragma once

#include <string>

#include "remelt/report/view.hpp"

namespace remelt::report {

/// One HTML file that holds the result and all that draws it, and may load nothing else.
[[nodiscard]] std::string page_of(const Result& result, const Origin& origin);

}  // namespace remelt::report
