#include "remelt/model/test_dataset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "remelt/core/error.hpp"
#include "remelt/learn/folds.hpp"

namespace remelt::model {

std::vector<AssessedHeat> solve_tests(const wrought::Parameters& parameters,
                                      std::span<const TensileTest> tests, const Control& control) {
  std::vector<AssessedHeat> solved(tests.size());
  parallel_for(
      tests.size(),
      [&](std::size_t i) {
        try {
          solved[i] = AssessedHeat(parameters, tests[i].described);
        } catch (const SolveError& error) {
          throw SolveError(fmt::format("{}: {}: remove this test", tests[i].name, error.what()));
        }
      },
      control, "Solving the physics");
  return solved;
}

learn::Dataset dataset_of(std::span<const TensileTest> tests, std::span<const AssessedHeat> solved,
                          std::size_t strength) {
  std::vector<std::string_view> names(tests.size());
  std::ranges::transform(tests, names.begin(), &TensileTest::group);
  const std::vector<std::size_t> groups = learn::numbered(names);

  learn::Dataset data{.position_floors = {AssessedHeat::position_floors.begin(),
                                          AssessedHeat::position_floors.end()},
                      .layout = AssessedHeat::layout};
  std::vector<learn::Query> queries;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (!has_value(tests[i].measured[strength])) continue;
    queries.push_back(solved[i].query(strength));
    data.targets.push_back(tests[i].measured[strength]);
    data.groups.push_back(groups[i]);
  }
  data.set_queries(queries);
  return data;
}

}  // namespace remelt::model
