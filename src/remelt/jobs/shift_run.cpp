#include "remelt/jobs/shift_run.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <ranges>

#include "remelt/core/error.hpp"
#include "remelt/model/test_dataset.hpp"

namespace remelt::jobs::shift {
namespace {

using learn::DensityWeight;
using learn::Method;

constexpr std::size_t least_measured = 5;

/// The paper's four coordinates: Mg, Si, T and I.
std::array<double, 4> printed_position(const model::DescribedHeat& described,
                                       const model::AssessedHeat& heat) {
  const wrought::CycleSummary& cycle = heat.solved().cycle();
  const Composition& alloy = described.heat.composition;
  return {alloy.mg, alloy.si, cycle.peak_temperature, cycle.scheil_integral};
}

/// One strength's tests, by their index in the study.
class Measured {
 public:
  Measured(const Study& study, std::size_t strength)
      : study_(study), strength_(strength), data_(dataset_of(study.tests, study.solved, strength)) {
    std::size_t next = 0;
    for (std::size_t i = 0; i < study.tests.size(); ++i) row_of_.push_back(has(i) ? next++ : 0);
  }

  [[nodiscard]] std::vector<std::size_t> among(std::span<const std::size_t> tests) const {
    std::vector<std::size_t> kept;
    std::ranges::copy_if(tests, std::back_inserter(kept), [&](std::size_t i) { return has(i); });
    return kept;
  }

  [[nodiscard]] learn::Dataset dataset(std::vector<std::size_t> tests) const {
    for (std::size_t& test : tests) test = row_of_[test];
    return data_.subset(tests);
  }

 private:
  [[nodiscard]] bool has(std::size_t test) const {
    return has_value(study_.tests[test].measured[strength_]);
  }

  const Study& study_;
  std::size_t strength_;
  learn::Dataset data_;
  std::vector<std::size_t> row_of_;
};

/// Nothing if a coordinate has no interquartile range, or the rows are fewer than k.
std::optional<DensityWeight> fit_printed(const Study& study, std::span<const std::size_t> tests) {
  learn::Matrix points(tests.size(), 4);
  for (std::size_t row = 0; row < tests.size(); ++row) {
    const std::size_t i = tests[row];
    std::ranges::copy(printed_position(study.tests[i].described, study.solved[i]),
                      points.row(row).data());
  }
  try {
    return DensityWeight::fit(points, {}, {.as_printed = true});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

using Estimates = decltype(Case::estimates);

/// Intervals take a cross-validation, so they are only made where they are reported.
std::function<Estimates(const learn::Query&)> fit_methods(const learn::Dataset& data,
                                                          bool intervals, const Control& control) {
  if (intervals) {
    return [hybrid = learn::Hybrid::fit(data, control)](const learn::Query& query) {
      Estimates estimates;
      for (const Method method : learn::methods) {
        estimates[index_of(method)] = hybrid.predict(query, method);
      }
      return estimates;
    };
  }
  return [learners = learn::Learners::fit(data, control)](const learn::Query& query) {
    Estimates estimates;
    std::ranges::transform(learners.guesses(query), estimates.begin(),
                           [](const learn::Guess& guess) {
                             return learn::Estimate{.value = guess.value, .weight = guess.weight};
                           });
    return estimates;
  };
}

void fit_stage(const Study& study, const Run& run, std::size_t strength, const Measured& measured,
               Stage& stage, const Control& control) {
  const std::vector<std::size_t> training =
      measured.among(std::span(run.split.training).first(stage.size));
  stage.rows = training.size();
  if (stage.rows < least_measured) return;
  const learn::Dataset data = measured.dataset(training);
  const auto estimates_of = fit_methods(data, run.split.is_table_size(stage.size), control);

  const bool leads = strength == study.lead;
  std::vector<DensityWeight> by_neighbours;
  std::optional<DensityWeight> printed;
  if (leads) {
    for (const int neighbours : grid_neighbours) {
      by_neighbours.push_back(
          DensityWeight::fit(data.positions, data.position_floors, {.neighbours = neighbours}));
    }
    printed = fit_printed(study, training);
    stage.printed_failed = !printed;
  }
  const auto printed_weight = [&](const model::DescribedHeat& described,
                                  const model::AssessedHeat& heat) {
    return printed ? printed->weight(printed_position(described, heat)) : no_value;
  };
  const auto case_of = [&](std::size_t i) {
    const model::TensileTest& test = study.tests[i];
    const learn::Query query = study.solved[i].query(strength);
    Case one{.measured = test.measured[strength],
             .is_6060 = is_6060(test),
             .estimates = estimates_of(query),
             .printed_weight = printed_weight(test.described, study.solved[i])};
    for (std::size_t k = 0; k < by_neighbours.size(); ++k) {
      one.closeness[k] = by_neighbours[k].closeness(query.position);
    }
    return one;
  };
  for (const std::size_t i : measured.among(run.split.test)) stage.test.push_back(case_of(i));
  if (!leads) return;
  for (const std::size_t i : measured.among(run.split.validation)) {
    stage.validation.push_back(case_of(i));
  }
  if (!run.split.is_table_size(stage.size)) return;
  for (const FieldPoint& point : run.field) {
    stage.field.push_back({estimates_of(point.heat.query(strength)).front().weight,
                           printed_weight(point.described, point.heat)});
  }
}

/// The trees are trained again at every size up to the entry of the 6060 alloys, and then no more.
void add_stale_trees(std::vector<Stage>& stages, std::size_t entry) {
  const Stage* trained = nullptr;
  for (Stage& stage : stages) {
    if (stage.size <= entry) trained = &stage;
    if (trained == nullptr || trained->test.empty()) continue;
    for (std::size_t i = 0; i < stage.test.size(); ++i) {
      stage.test[i].stale_trees = trained->test[i].value(Method::xgboost);
    }
  }
}

std::vector<double> sorted_contents(std::span<const model::TensileTest> tests,
                                    double Composition::* content) {
  std::vector<double> values;
  values.reserve(tests.size());
  for (const model::TensileTest& test : tests) {
    values.push_back(test.described.heat.composition.*content);
  }
  std::ranges::sort(values);
  return values;
}

/// Even steps across the paper's inference box, the tests' range widened by R on each side.
std::vector<double> axis(const std::vector<double>& sorted) {
  constexpr int steps = 20;
  constexpr double least_content = 0.05;  // [wt%]
  const double margin = learn::DensitySettings().widening * (sorted.back() - sorted.front());
  std::vector<double> values(steps + 1);
  for (int i = 0; i <= steps; ++i) {
    values[i] = std::lerp(std::max(sorted.front() - margin, least_content), sorted.back() + margin,
                          static_cast<double>(i) / steps);
  }
  return values;
}

}  // namespace

std::vector<FieldPoint> field_points(const wrought::Parameters& parameters,
                                     std::span<const model::TensileTest> tests) {
  Composition alloy;
  for (const Element& element : elements) {
    alloy.*element.content = sorted_contents(tests, element.content)[tests.size() / 2];
  }
  const std::vector<double> magnesium = axis(sorted_contents(tests, &Composition::mg));
  const std::vector<double> silicon = axis(sorted_contents(tests, &Composition::si));
  std::vector<FieldPoint> points;
  for (const auto& [celsius, integral] : {std::pair{170.0, 0.10}, std::pair{185.0, 0.83}}) {
    const double temperature = to_kelvin(celsius);
    const ThermalHistory one_second{{0, temperature}, {1, temperature}};
    const wrought::Recipe recipe{
        .ramp = 0, .first = {temperature, integral / wrought::scheil_integral(one_second)}};
    for (const double mg : magnesium) {
      for (const double si : silicon) {
        alloy.mg = mg;
        alloy.si = si;
        points.push_back(
            {{{alloy, recipe.solution_temperature, history_of(recipe)}}, {}, celsius, integral});
      }
    }
  }
  parallel_for(points.size(), [&](std::size_t i) {
    points[i].heat = model::AssessedHeat(parameters, points[i].described);
  });
  return points;
}

void fit_stages(Study& study, const Control& control) {
  const std::array measured{Measured(study, model::yield_index),
                            Measured(study, model::tensile_index)};
  std::vector<std::function<void()>> fits;
  for (Run& run : study.runs) {
    for (std::size_t strength = 0; strength < measured.size(); ++strength) {
      for (const std::size_t size : run.split.sizes) {
        if (strength != study.lead && !run.split.is_table_size(size)) continue;
        run.stages[strength].push_back({.size = size});
      }
      // The largest first, so that no thread is left with a long one at the end.
      for (Stage& stage : run.stages[strength] | std::views::reverse) {
        fits.emplace_back([&, strength] {
          fit_stage(study, run, strength, measured[strength], stage, control.silent());
        });
      }
    }
  }
  parallel_for(fits.size(), [&](std::size_t i) { fits[i](); }, control, "Training at each size");
  for (Run& run : study.runs) add_stale_trees(run.stages[study.lead], run.split.entry);
}

}  // namespace remelt::jobs::shift
