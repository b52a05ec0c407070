#include "remelt/model/strength_model.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "remelt/learn/choice.hpp"
#include "remelt/model/test_dataset.hpp"

namespace remelt::model {
namespace {

/// The lower end of an interval, the value and the upper end.
using Bounds = std::array<double, 3>;

/// No alloy is weaker than pure aluminium, whatever a learner says.
Bounds bounds_of(const learn::Estimate& estimate, double pure) {
  const double value = std::max(estimate.value, pure);
  return {value - (learn::interval_deviations * estimate.below), value,
          value + (learn::interval_deviations * estimate.above)};
}

/// For inputs that the tests lacked. At worst the tests say nothing of this heat, so a side grows
/// only until it is as long as that of the physics alone and reaches as far.
learn::Estimate widened(learn::Estimate estimate, const Reach& further, const learn::Query& query) {
  if (further.below == 0 && further.above == 0) return estimate;
  const learn::Estimate alone = learn::untested_estimate(query);
  const double lead = (estimate.value - alone.value) / learn::interval_deviations;
  const auto widen = [](double& own, double more, double most) {
    own = std::max(own, std::min(std::hypot(own, more), most));
  };
  widen(estimate.below, further.below, alone.below + std::max(lead, 0.0));
  widen(estimate.above, further.above, alone.above + std::max(-lead, 0.0));
  return estimate;
}

/// Of a method's held-out errors in the tests that have both strengths. It is drawn towards the
/// published one, which counts as five groups.
double error_correlation(std::span<const TensileTest> tests, const Trials& trials,
                         learn::Method method) {
  if (trials[yield_index].folds.empty() || trials[tensile_index].folds.empty()) {
    return published_correlation;
  }
  constexpr double published_groups = 5;
  constexpr double stray = 4;  // deviations; a mistyped value must not decide it
  std::array<std::size_t, 2> rows{};
  std::array<double, 2> squares{1e-12, 1e-12};
  double products = 0;
  std::set<std::string_view> groups;
  for (const TensileTest& test : tests) {
    std::array errors{no_value, no_value};
    for (std::size_t i = 0; i < errors.size(); ++i) {
      if (!has_value(test.measured[i])) continue;
      const learn::Guess& guess = trials[i].guesses[rows[i]++][index_of(method)];
      errors[i] = std::clamp((test.measured[i] - guess.value) / guess.spread, -stray, stray);
    }
    if (!has_value(errors[0] + errors[1])) continue;
    for (std::size_t i = 0; i < errors.size(); ++i) squares[i] += square(errors[i]);
    products += errors[0] * errors[1];
    groups.insert(test.group);
  }
  const double correlation =
      std::lerp(products / std::sqrt(squares[0] * squares[1]), published_correlation,
                published_groups / (published_groups + static_cast<double>(groups.size())));
  // Rounding keeps the order of the tests out of the last digits.
  return std::clamp(std::round(1e3 * correlation) / 1e3, 0.0, 0.95);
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
  model.error_correlation = error_correlation(model.tests, trials, model.default_method);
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
                           learn::Method method, Wanted wanted) {
  // Where the two cross, Rm gives way, unless it alone was measured.
  const bool tensile_leads = model.learned[tensile_index] && !model.learned[yield_index];
  const Reach unmatched = model.coverage.unmatched(model.parameters, heat);
  const double pure = model.parameters.yield.intrinsic;
  StrengthPrediction prediction;
  std::array<Bounds, 2> bounds{};
  for (const std::size_t strength : {tensile_index, yield_index}) {
    if (strength == tensile_index && !wanted.tensile && !tensile_leads) {
      bounds[strength].fill(no_value);
      continue;
    }
    const std::optional<learn::Hybrid>& learned = model.learned[strength];
    learn::Query query = heat.query(strength);
    if (!learned) {
      bounds[strength] = bounds_of(learn::untested_estimate(query), pure);
      continue;
    }
    query.may_be_tested = model.coverage.has_heat(heat.outline().name);
    const bool shows_weight =
        wanted.weight && (strength == yield_index || !model.learned[yield_index]);
    if (!shows_weight && method != learn::Method::blend) query.position = {};
    const learn::Estimate estimate = learned->predict(query, method);
    bounds[strength] = bounds_of(widened(estimate, unmatched, query), pure);
    prediction.weight = estimate.weight;
  }
  auto& [yield, tensile] = bounds;
  for (std::size_t i = 0; i < yield.size() && has_value(tensile[i]); ++i) {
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
