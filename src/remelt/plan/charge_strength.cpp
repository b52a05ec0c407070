#include "remelt/plan/charge_strength.hpp"

#include <algorithm>
#include <numbers>

#include "remelt/model/strengthening_elements.hpp"

namespace remelt::plan {
namespace {

/// Wide enough for a slope across the steps of trees [wt%].
constexpr double least_step = 0.01;

}  // namespace

bool moves_strength(std::string_view symbol) {
  return std::ranges::count(model::strengthening_elements, symbol, &Element::symbol) > 0;
}

model::DescribedHeat heat_of(const ChargeProblem& problem, std::span<const double> contents) {
  model::DescribedHeat described = problem.order.process;
  for (const Element& element : elements) {
    if (!problem.yard.has(element.symbol)) continue;
    const bool is_main = element.symbol == "Mg" || element.symbol == "Si";
    const double content = value_or(contents[problem.yard.place_of(element.symbol)], 0);
    described.heat.composition.*element.content =
        is_main ? std::clamp(content, 0.05, 2.5) : std::clamp(content, 0.0, 2.0);
  }
  return described;
}

model::StrengthPrediction predict_melt(const ChargeProblem& problem,
                                       std::span<const double> contents) {
  const model::StrengthModel& model = *problem.model;
  return model::predict(model, {model.parameters, heat_of(problem, contents)}, model.default_method,
                        {.weight = false});
}

StrengthSurface::StrengthSurface(const ChargeProblem& problem, const Analysis& melt)
    : sd_(melt.sd) {
  std::vector<double> contents = melt.mean;
  for (std::size_t e = 0; e < contents.size(); ++e) {
    if (!moves_strength(problem.yard.symbols[e])) continue;
    if (!has_value(melt.mean[e] + melt.sd[e])) {
      chords_.clear();
      return;
    }
    // The nodes of three-point Gauss-Hermite quadrature.
    const double up = std::max(std::numbers::sqrt3 * melt.sd[e], least_step);
    Chord& chord = chords_.emplace_back(Chord{e, std::min(up, melt.mean[e]), up});
    contents[e] = melt.mean[e] - chord.down;
    chord.lower = predict_melt(problem, contents);
    contents[e] = melt.mean[e] + chord.up;
    chord.higher = predict_melt(problem, contents);
    contents[e] = melt.mean[e];
  }
  centre_ = predict_melt(problem, contents);
}

Reading StrengthSurface::read(std::size_t strength, bool upper_side) const {
  const auto side = [&](const model::StrengthPrediction& prediction) {
    return (upper_side ? prediction.above : prediction.below)[strength];
  };
  const double centre = centre_.value[strength];
  Reading reading{.mean = centre,
                  .model_sd = side(centre_),
                  .slopes = std::vector<double>(sd_.size()),
                  .sd_slopes = std::vector<double>(sd_.size())};
  for (const Chord& chord : chords_) {
    const double span = chord.down + chord.up;
    const double rise = chord.higher.value[strength] - centre;
    const double fall = centre - chord.lower.value[strength];
    reading.slopes[chord.element] = (rise + fall) / span;
    reading.sd_slopes[chord.element] = (side(chord.higher) - side(chord.lower)) / span;
    if (chord.down < least_step) continue;
    // E f = f + f'' sd^2 / 2
    reading.mean += ((rise / chord.up) - (fall / chord.down)) / span * square(sd_[chord.element]);
  }
  return reading;
}

}  // namespace remelt::plan
