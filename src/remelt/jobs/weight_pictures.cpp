#include "remelt/jobs/weight_pictures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace remelt::jobs {

void add_weight_map(std::vector<Section>& pictures, std::span<const model::TensileTest> tests,
                    std::span<const double> position,
                    const std::function<double(std::span<const double>)>& weight_at) {
  constexpr int steps = 40;
  constexpr double margin = 0.2;       // around the tests [wt%]
  constexpr double resolution = 0.02;  // tests this close get one mark [wt%]
  constexpr std::size_t longest_name = 60;
  // A position begins with Mg, Si and the ageing temperature.
  std::vector<double> moved(position.begin(), position.end());
  std::array low{moved[0], moved[1]};
  std::array high = low;
  std::set<std::array<long, 2>> marked;
  TableBuilder alloys;
  for (const model::TensileTest& test : tests) {
    const Composition& alloy = test.described.heat.composition;
    low = {std::min(low[0], alloy.mg), std::min(low[1], alloy.si)};
    high = {std::max(high[0], alloy.mg), std::max(high[1], alloy.si)};
    if (marked.insert({std::lround(alloy.mg / resolution), std::lround(alloy.si / resolution)})
            .second) {
      alloys.text("name", test.name.substr(0, longest_name))
          .number("Mg", alloy.mg)
          .number("Si", alloy.si);
    }
  }
  const auto along = [&](std::size_t element, double step) {
    return std::lerp(std::max(low[element] - margin, 0.0), high[element] + margin, step / steps);
  };
  TableBuilder grid;
  for (int row = 0; row <= steps; ++row) {
    for (int column = 0; column <= steps; ++column) {
      moved[0] = along(0, column);
      moved[1] = along(1, row);
      grid.number("Mg", moved[0], Digits::decimals(5))
          .number("Si", moved[1], Digits::decimals(5))
          .number("T_C", to_celsius(moved[2]), Digits::decimals(0))
          .number("weight", weight_at(moved), Digits::decimals(3));
    }
  }
  pictures.push_back({.key = "weight_map", .table = grid.finish()});
  pictures.push_back({.key = "tested_alloys", .table = alloys.finish()});
}

}  // namespace remelt::jobs
