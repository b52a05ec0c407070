#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "remelt/io/records.hpp"

namespace remelt::io {

/// Every cause for which a part of the file has no safe reading, in line order: cells and rows
/// that cannot be read, and values that contradict each other. Each names its line and a remedy.
[[nodiscard]] std::vector<std::string> doubts(const Records& records);

/// By row, for every row of a heat that has two analyses and nothing to tell them apart: the doubt.
[[nodiscard]] std::map<std::size_t, std::string> second_analyses(const Records& records);

}  // namespace remelt::io
