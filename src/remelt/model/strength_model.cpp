#include "remelt/model/strength_model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/model/test_dataset.hpp"

namespace remelt::model {

StrengthModel train(const wrought::Parameters& parameters, std::vector<TensileTest> tests,
                    const Control& control) {
  const std::vector<AssessedHeat> solved = solve_tests(parameters, tests, control);
  StrengthModel model{.parameters = parameters, .default_method = learn::Method::blend};
  parallel_for(
      model.learned.size(),
      [&](std::size_t strength) {
        const learn::Dataset data = dataset_of(tests, solved, strength);
        if (data.targets.empty()) return;
        model.learned[strength] = learn::Hybrid::fit(data, control.silent());
      },
      control, "Training");
  model.tests = std::move(tests);
  return model;
}

StrengthPrediction predict(const StrengthModel& model, const AssessedHeat& heat,
                           learn::Method method) {
  StrengthPrediction prediction;
  for (const std::size_t strength : {tensile_index, yield_index}) {
    prediction.value[strength] = heat.solved().physics(strength);
    if (!model.learned[strength]) continue;
    const learn::Estimate estimate = model.learned[strength]->predict(heat.query(strength), method);
    prediction.value[strength] = estimate.value;
    prediction.weight = estimate.weight;
  }
  auto& [yield, tensile] = prediction.value;
  if (model.learned[yield_index]) tensile = std::max(tensile, yield);
  yield = std::min(yield, tensile);
  return prediction;
}

}  // namespace remelt::model
