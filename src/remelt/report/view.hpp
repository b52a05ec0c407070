#pragma once

#include <string>
#include <utility>
#include <vector>

#include "remelt/core/result.hpp"

namespace remelt::report {

/// How a result came about, and what was computed only to be drawn.
struct Origin {
  std::string command;
  std::vector<std::pair<std::string, std::string>> options;  ///< those that were given
  std::vector<Section> pictures;
};

/// A result as the JSON that web/lib/result.js reads. A long table keeps its first rows, and each
/// column of numbers a summary of all of them. It holds no <, so it can stand inside a page.
[[nodiscard]] std::string view_of(const Result& result, const Origin& origin);

}  // namespace remelt::report
