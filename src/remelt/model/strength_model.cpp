#include "remelt/model/strength_model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"

namespace remelt::model {
namespace {

learn::Dataset dataset_of(const std::vector<TensileTest>& tests,
                          const std::vector<SolvedHeat>& solved, std::size_t strength) {
  const auto rows = std::ranges::count_if(
      tests, [&](const TensileTest& test) { return has_value(test.measured[strength]); });
  const learn::Query shape = solved.front().query(strength);
  learn::Dataset data{
      .features = learn::Matrix(rows, shape.features.size()),
      .positions = learn::Matrix(rows, shape.position.size()),
      .position_floors = {SolvedHeat::position_floors.begin(), SolvedHeat::position_floors.end()}};
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (!has_value(tests[i].measured[strength])) continue;
    const learn::Query query = solved[i].query(strength);
    std::ranges::copy(query.features, data.features.row(data.targets.size()).data());
    std::ranges::copy(query.position, data.positions.row(data.targets.size()).data());
    data.physics.push_back(query.physics);
    data.targets.push_back(tests[i].measured[strength]);
  }
  return data;
}

}  // namespace

StrengthModel train(const wrought::Parameters& parameters, std::vector<TensileTest> tests,
                    const Control& control) {
  std::vector<SolvedHeat> solved(tests.size());
  parallel_for(
      tests.size(),
      [&](std::size_t i) {
        try {
          solved[i] = SolvedHeat(parameters, tests[i].described);
        } catch (const SolveError& error) {
          throw SolveError(fmt::format("{}: {}: remove this test", tests[i].name, error.what()));
        }
      },
      control, "Solving the physics");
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

StrengthPrediction predict(const StrengthModel& model, const SolvedHeat& heat,
                           learn::Method method) {
  StrengthPrediction prediction;
  for (const std::size_t strength : {tensile_index, yield_index}) {
    prediction.value[strength] = heat.physics(strength);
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
