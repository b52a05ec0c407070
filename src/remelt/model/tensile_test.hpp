#pragma once

#include <array>
#include <string>
#include <vector>

#include "remelt/model/described_heat.hpp"
#include "remelt/model/heat_table.hpp"

namespace remelt::model {

struct TensileTest {
  std::string name;   ///< the heat's, or else its line in the file
  std::string group;  ///< tests of one group are held out together
  DescribedHeat described;
  std::array<double, 2> measured{};  ///< Rp0.2 and Rm [MPa]; one may be no_value
  std::string alloy;                 ///< the plant's name for it, if any; not kept in a model file
};

struct TensileTests {
  std::vector<TensileTest> tests;
  std::vector<std::string> faults;  ///< of the rows that were left out for one
  std::size_t unmeasured = 0;       ///< rows left out because they have neither strength
  std::size_t joined = 0;           ///< heats that were put in another's group
};

/// group_column may be empty: tests are then grouped by heat, and heats by their analysis.
[[nodiscard]] TensileTests read_tests(const HeatTable& table, const std::string& group_column);

}  // namespace remelt::model
