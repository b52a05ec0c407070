#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/jobs/shift_split.hpp"
#include "remelt/learn/hybrid.hpp"
#include "remelt/model/assessed_heat.hpp"

namespace remelt::jobs::shift {

/// The values of k in the paper's Table 2.
inline constexpr std::array<int, 5> grid_neighbours{4, 8, 12, 16, 20};

/// What the models of one size make of one held-out test.
struct Case {
  double measured = 0;
  bool is_6060 = false;
  std::array<learn::Estimate, learn::methods.size()> estimates;  ///< intervals at table sizes
  // For the lead strength only:
  std::array<double, grid_neighbours.size()> closeness{};  ///< r with a = 1, for each k
  double printed_weight = no_value;  ///< c by Algorithm 1 to the letter, if that runs
  double stale_trees = no_value;     ///< by trees that were last trained before the 6060 alloys

  [[nodiscard]] double value(learn::Method method) const {
    return estimates[index_of(method)].value;
  }
  [[nodiscard]] double weight() const { return estimates[index_of(learn::Method::blend)].weight; }
};

/// A point of the paper's Figure 3.
struct FieldPoint {
  model::DescribedHeat described;
  model::AssessedHeat heat;
  double celsius = 0;
  double scheil_integral = 0;
};

/// The models from the first N training tests. It has no cases if too few of those were measured.
struct Stage {
  std::size_t size = 0;  ///< N
  std::size_t rows = 0;  ///< of them, those that measured this strength
  std::vector<Case> validation;
  std::vector<Case> test;
  bool printed_failed = false;
  std::vector<std::array<double, 2>> field;  ///< at each FieldPoint, our c and the printed one
};

/// The experiment on one split.
struct Run {
  std::string_view name;
  Split split;
  std::vector<FieldPoint> field;  ///< weighed at the table sizes; may be empty
  /// Rp0.2 and Rm. The lead strength has a stage for every size, the other for the table sizes.
  std::array<std::vector<Stage>, 2> stages;
};

struct Study {
  std::vector<model::TensileTest> tests;
  std::vector<model::AssessedHeat> solved;
  std::size_t lead = model::yield_index;  ///< the strength of the grid search and the figures
  std::vector<Run> runs;
};

/// The Mg-Si plane at the paper's two ageing cycles, with the tests' median of other elements.
[[nodiscard]] std::vector<FieldPoint> field_points(const wrought::Parameters& parameters,
                                                   std::span<const model::TensileTest> tests);

/// Fills in the stages of every run, in parallel.
void fit_stages(Study& study, const Control& control);

}  // namespace remelt::jobs::shift
