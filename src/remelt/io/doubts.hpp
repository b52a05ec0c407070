#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "remelt/io/records.hpp"

namespace remelt::io {

/// Every cause for which a part of the file has no safe reading, in line order: cells and rows
/// that cannot be read, and values that contradict each other. Each names its line and a remedy.
[[nodiscard]] std::vector<std::string> doubts(const Records& records);

}  // namespace remelt::io
