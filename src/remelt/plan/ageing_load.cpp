#include "remelt/plan/ageing_load.hpp"

#include <algorithm>
#include <vector>

#include "remelt/plan/pass_chance.hpp"

namespace remelt::plan {
namespace {

std::vector<double> chances_of(const model::StrengthModel& model, learn::Method method,
                               const UnagedHeat& heat, double celsius,
                               std::span<const double> hours) {
  model::DescribedHeat aged = heat.aged(celsius, hours.back());
  ThermalHistory& history = aged.heat.history;
  const double hold_start = history[history.size() - 2].time;
  std::vector<double> times(hours.size());
  std::ranges::transform(hours, times.begin(), [&](double h) { return hold_start + (h * hour); });
  const std::vector<wrought::Microstructure> states =
      wrought::age(model.parameters, aged.heat, times);
  const model::Wanted wanted{.tensile = has_value(heat.limits.min[model::tensile_index]) ||
                                        has_value(heat.limits.max[model::tensile_index]),
                             .weight = false};
  std::vector<double> chances(hours.size());
  for (std::size_t i = 0; i < hours.size(); ++i) {
    history.back().time = times[i];
    const model::AssessedHeat assessed(
        model.parameters, aged,
        {aged, wrought::strength(model.parameters, aged.heat.composition, states[i])});
    chances[i] = pass_chance(model, predict(model, assessed, method, wanted), heat.limits);
  }
  return chances;
}

}  // namespace

model::DescribedHeat UnagedHeat::aged(double celsius, double hours) const {
  wrought::Recipe whole = recipe;
  whole.first = {to_kelvin(celsius), hour * hours};
  model::DescribedHeat result = described;
  result.heat.history = history_of(whole);
  return result;
}

ChanceCurve least_chance(const model::StrengthModel& model, learn::Method method,
                         std::span<const UnagedHeat> load, const Control& control) {
  return [&model, method, load, quiet = control.silent()](double celsius,
                                                          std::span<const double> hours) {
    std::vector<std::vector<double>> each(load.size());
    parallel_for(
        load.size(),
        [&](std::size_t i) { each[i] = chances_of(model, method, load[i], celsius, hours); },
        quiet);
    std::vector<double> least(hours.size(), 1);
    for (const std::vector<double>& chances : each) {
      std::ranges::transform(chances, least, least.begin(), std::ranges::min);
    }
    return least;
  };
}

Smoothness smoothness_of(learn::Method method) {
  const bool has_trees = method == learn::Method::xgboost || method == learn::Method::blend;
  return has_trees ? Smoothness::stepped : Smoothness::smooth;
}

}  // namespace remelt::plan
