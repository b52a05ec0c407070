#include "remelt/model/validated_range.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "remelt/core/embedded.hpp"

namespace remelt::model {
namespace {

struct Bound {
  std::string label;
  std::string unit;
  double low = 0;
  double high = 0;
  double step = 0;
  double factor = 0;  // instead of a step
};

struct Range {
  std::vector<Bound> elements;
  Bound free_silicon, solution, quench, prestrain, storage, ageing, peak, exposure;
  double scatter = 0, mean_strength = 0, scatter_share = 0, step_deviation = 0, most_deviation = 0;
};

const Range& validated_range() {
  static const Range range = [] {
    const toml::table file = toml::parse(embedded_file("data/strength_range.toml"));
    const auto bound = [&](std::string_view key) {
      const auto entry = file[key];
      return Bound{entry["label"].value_or(std::string(key)),
                   entry["unit"].value_or(""),
                   entry["range"][0].value<double>().value(),
                   entry["range"][1].value<double>().value(),
                   entry["step"].value_or(0.0),
                   entry["factor"].value_or(0.0)};
    };
    const auto error = [&](std::string_view key) {
      return file["error"][key].value<double>().value();
    };
    Range all{{},
              bound("free_Si"),
              bound("solution_C"),
              bound("quench_K_s"),
              bound("prestrain"),
              bound("natural_ageing_h"),
              bound("ageing_C"),
              bound("peak_C"),
              bound("equivalent_h"),
              error("scatter_MPa"),
              error("mean_strength_MPa"),
              error("scatter_share"),
              error("step_MPa"),
              error("most_MPa")};
    for (const Element& element : elements) all.elements.push_back(bound(element.symbol));
    return all;
  }();
  return range;
}

}  // namespace

Extrapolation extrapolation(const wrought::Heat& heat, const wrought::CycleSummary& cycle) {
  Extrapolation found;
  double steps_squared = 0;
  const auto check = [&](const Bound& bound, double value) {
    const double slack = 1e-9 * std::abs(value);  // for the rounding of unit conversions
    const bool outside = value + slack < bound.low || value - slack > bound.high;
    if (!outside) return false;
    const bool above = value > bound.high;
    const double edge = above ? bound.high : bound.low;
    steps_squared += square(bound.factor > 0 ? std::log(value / edge) / std::log(bound.factor)
                                             : (value - edge) / bound.step);
    found.note += found.note.empty() ? "outside the validated range: " : ", ";
    found.note +=
        fmt::format("{} {:.4g}{}{} is {} {:g}", bound.label, value, bound.unit.empty() ? "" : " ",
                    bound.unit, above ? "above" : "below", edge);
    return true;
  };
  const Range& range = validated_range();
  const Composition& alloy = heat.composition;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    check(range.elements[i], alloy.*elements[i].content);
  }
  check(range.free_silicon, std::max(alloy.si - ((alloy.fe + alloy.mn + alloy.cr) / 3), 0.0));
  check(range.solution, to_celsius(heat.solution_temperature));
  check(range.quench, 1 / cycle.quench_slowness);
  check(range.prestrain, cycle.prestrain);
  check(range.storage, cycle.storage / hour);
  if (cycle.peak_temperature > wrought::storage_range) {
    check(range.ageing, to_celsius(std::max(cycle.first.temperature, cycle.second.temperature))) ||
        check(range.peak, to_celsius(cycle.peak_temperature));
    check(range.exposure, cycle.scheil_integral * wrought::scheil_time / hour);
  }
  found.deviation =
      range.most_deviation *
      std::tanh(range.step_deviation * std::sqrt(steps_squared) / range.most_deviation);
  return found;
}

double held_out_scatter(double strength) {
  const Range& range = validated_range();
  return range.scatter + (range.scatter_share * std::max(strength - range.mean_strength, 0.0));
}

}  // namespace remelt::model
