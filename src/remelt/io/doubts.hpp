#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "remelt/io/records.hpp"

namespace remelt::io {

struct Doubts {
  /// Every cause for which a part of the file has no safe reading, in line order: cells and rows
  /// that cannot be read, and values that contradict each other. Each names its line and a remedy.
  std::vector<std::string> causes;
  /// The causes that are not among the records' faults, for every row that shows them.
  std::multimap<std::size_t, std::string> contradictions;
};

[[nodiscard]] Doubts find_doubts(const Records& records);

/// Their causes alone.
[[nodiscard]] std::vector<std::string> doubts(const Records& records);

/// By row, for every row of a heat that has two analyses and nothing to tell them apart: the doubt.
[[nodiscard]] std::map<std::size_t, std::string> second_analyses(const Records& records);

}  // namespace remelt::io
