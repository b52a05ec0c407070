#include "remelt/io/doubts.hpp"

namespace remelt::io {

std::vector<std::string> doubts(const Records& records) {
  std::vector<std::string> all;
  for (const auto& [row, fault] : records.faults) all.push_back(fault.message);
  return all;
}

}  // namespace remelt::io
