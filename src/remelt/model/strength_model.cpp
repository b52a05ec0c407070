#include "remelt/model/strength_model.hpp"

#include <algorithm>

#include "remelt/learn/choice.hpp"
#include "remelt/model/test_dataset.hpp"

namespace remelt::model {
namespace {

/// The lower end of an interval, the value and the upper end.
using Bounds = std::array<double, 3>;

Bounds bounds_of(const learn::Estimate& estimate) {
  const double value = std::max(estimate.value, 0.0);
  return {value - (learn::interval_deviations * estimate.below), value,
          value + (learn::interval_deviations * estimate.above)};
}

}  // namespace

Trials run_trials(const wrought::Parameters& parameters, const std::vector<TensileTest>& tests,
                  const Control& control) {
  const std::vector<AssessedHeat> solved = solve_tests(parameters, tests, control);
  Trials trials;
  parallel_for(
      trials.size(),
      [&](std::size_t strength) {
        trials[strength] = learn::Trial::run(dataset_of(tests, solved, strength), control.silent());
      },
      control, "Scoring on held-out groups");
  return trials;
}

StrengthModel train(const wrought::Parameters& parameters, std::vector<TensileTest> tests,
                    const Trials& trials, const Control& control) {
  StrengthModel model{.parameters = parameters,
                      .tests = std::move(tests),
                      .default_method = learn::choose_default(trials).method};
  parallel_for(
      trials.size(),
      [&](std::size_t strength) {
        if (trials[strength].data.size() == 0) return;
        model.learned[strength] = learn::Hybrid::fit(trials[strength], control.silent());
      },
      control, "Training");
  return model;
}

StrengthModel train(const wrought::Parameters& parameters, std::vector<TensileTest> tests,
                    const Control& control) {
  const Trials trials = run_trials(parameters, tests, control);
  return train(parameters, std::move(tests), trials, control);
}

StrengthPrediction predict(const StrengthModel& model, const AssessedHeat& heat,
                           learn::Method method) {
  StrengthPrediction prediction;
  std::array<Bounds, 2> bounds{};
  for (const std::size_t strength : {tensile_index, yield_index}) {
    const std::optional<learn::Hybrid>& learned = model.learned[strength];
    const learn::Query query = heat.query(strength);
    const learn::Estimate estimate =
        learned ? learned->predict(query, method) : learn::untested_estimate(query);
    bounds[strength] = bounds_of(estimate);
    prediction.weight = value_or(estimate.weight, prediction.weight);
  }
  // Where the two cross, Rm gives way, unless it alone was measured.
  const bool tensile_leads = model.learned[tensile_index] && !model.learned[yield_index];
  auto& [yield, tensile] = bounds;
  for (std::size_t i = 0; i < yield.size(); ++i) {
    if (!tensile_leads) tensile[i] = std::max(tensile[i], yield[i]);
    yield[i] = std::min(yield[i], tensile[i]);
  }
  for (std::size_t strength = 0; strength < bounds.size(); ++strength) {
    const auto [low, value, high] = bounds[strength];
    prediction.value[strength] = value;
    prediction.below[strength] = (value - low) / learn::interval_deviations;
    prediction.above[strength] = (high - value) / learn::interval_deviations;
  }
  return prediction;
}

}  // namespace remelt::model
