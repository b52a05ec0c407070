#include "remelt/jobs/explain_factors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "remelt/model/strengthening_elements.hpp"

namespace remelt::jobs {
namespace {

using wrought::Hold;
using wrought::Recipe;

/// The points of a recipe's history up to the end of storage.
constexpr std::size_t points_before_ageing = 3;

/// Equal but for the rounding of times that were added up and taken apart again.
bool alike(double a, double b) {
  return a == b || std::abs(a - b) <= 1e-6 + (1e-12 * std::min(std::abs(a), std::abs(b)));
}

bool same_course(std::span<const HistoryPoint> a, std::span<const HistoryPoint> b) {
  return std::ranges::equal(a, b, [](const HistoryPoint& p, const HistoryPoint& q) {
    return alike(p.time, q.time) && p.temperature == q.temperature && p.strain == q.strain;
  });
}

/// The quench, pre-strain and storage, if the history starts as a recipe's does.
std::optional<Recipe> start_of(const wrought::Heat& heat) {
  const std::span<const HistoryPoint> history = heat.history;
  if (history.size() < points_before_ageing) return std::nullopt;
  Recipe recipe{.solution_temperature = heat.solution_temperature,
                .prestrain = history[1].strain,
                .storage = history[2].time - history[1].time};
  if (history[1].time > 0) {
    recipe.quench_rate =
        std::abs(history[0].temperature - history[1].temperature) / history[1].time;
  }
  if (!same_course(history_of(recipe), history.first(points_before_ageing))) return std::nullopt;
  return recipe;
}

ThermalHistory after_storage(const ThermalHistory& history) {
  ThermalHistory rest(history.begin() + points_before_ageing, history.end());
  for (HistoryPoint& point : rest) point.time -= history[points_before_ageing - 1].time;
  return rest;
}

/// The whole recipe, if one gives this history.
std::optional<Recipe> with_holds(Recipe recipe, const ThermalHistory& history) {
  const ThermalHistory rest = after_storage(history);
  const auto hold = [&](std::size_t i) {
    return i + 1 < rest.size() ? Hold{rest[i].temperature, rest[i + 1].time - rest[i].time}
                               : Hold{};
  };
  if (!rest.empty()) recipe.ramp = rest.front().time;
  recipe.first = hold(0);
  recipe.second = hold(2);
  if (!same_course(history_of(recipe), history)) return std::nullopt;
  return recipe;
}

std::string describe(const Hold& hold) {
  if (hold.duration == 0) return "none";
  return fmt::format("{:g} C for {:g} h", to_celsius(hold.temperature), hold.duration / hour);
}

std::string describe(const ThermalHistory& history) {
  if (history.empty()) return "none";
  return fmt::format(
      "{:.3g} h, up to {:.0f} C", (history.back().time - history.front().time) / hour,
      to_celsius(std::ranges::max(history, {}, &HistoryPoint::temperature).temperature));
}

}  // namespace

HeatFactors::HeatFactors(const wrought::Heat& first, const wrought::Heat& second)
    : first_{first.composition}, second_{second.composition} {
  compare_elements();
  const std::optional<Recipe> first_start = start_of(first);
  const std::optional<Recipe> second_start = start_of(second);
  if (!first_start || !second_start) {
    first_.recipe.solution_temperature = first.solution_temperature;
    second_.recipe.solution_temperature = second.solution_temperature;
    first_.whole = first.history;
    second_.whole = second.history;
    if (same_course(first_.whole, second_.whole)) return;
    factors_.push_back({"history", describe(first_.whole), describe(second_.whole),
                        [](HeatParts& parts, const HeatParts& source) {
                          parts.recipe = source.recipe;
                          parts.whole = source.whole;
                        }});
    return;
  }
  const std::optional<Recipe> first_recipe = with_holds(*first_start, first.history);
  const std::optional<Recipe> second_recipe = with_holds(*second_start, second.history);
  const bool recipes = first_recipe && second_recipe;
  first_.recipe = recipes ? *first_recipe : *first_start;
  second_.recipe = recipes ? *second_recipe : *second_start;
  compare_before_ageing();
  if (recipes) {
    compare_holds();
    return;
  }
  first_.logged = after_storage(first.history);
  second_.logged = after_storage(second.history);
  if (same_course(first_.logged, second_.logged)) return;
  factors_.push_back(
      {"ageing history", describe(first_.logged), describe(second_.logged),
       [](HeatParts& parts, const HeatParts& source) { parts.logged = source.logged; }});
}

template <class Part>
void HeatFactors::compare(std::string name, Part part, double unit, double zero) {
  if (alike(part(first_), part(second_))) return;
  const auto shown = [&](double value) {
    return std::isinf(value) ? "instant" : fmt::format("{:g}", (value - zero) / unit);
  };
  factors_.push_back(
      {std::move(name), shown(part(first_)), shown(part(second_)),
       [part](HeatParts& parts, const HeatParts& source) { part(parts) = part(source); }});
}

void HeatFactors::compare_elements() {
  for (const Element& element : model::strengthening_elements) {
    compare(std::string(element.symbol), [content = element.content](auto& parts) -> auto& {
      return parts.composition.*content;
    });
  }
  // The rest are one factor.
  static constexpr auto others = std::span(elements).subspan(model::strengthening_elements.size());
  std::vector<std::string_view> symbols;
  std::vector<double> from;
  std::vector<double> to;
  for (const auto& [symbol, content] : others) {
    if (first_.composition.*content == second_.composition.*content) continue;
    symbols.push_back(symbol);
    from.push_back(first_.composition.*content);
    to.push_back(second_.composition.*content);
  }
  if (symbols.empty()) return;
  const auto listed = [](const auto& items) { return fmt::to_string(fmt::join(items, ", ")); };
  factors_.push_back(
      {listed(symbols), listed(from), listed(to), [](HeatParts& parts, const HeatParts& source) {
         for (const Element& element : others) {
           parts.composition.*element.content = source.composition.*element.content;
         }
       }});
}

void HeatFactors::compare_before_ageing() {
  compare(
      "solution_C", [](auto& parts) -> auto& { return parts.recipe.solution_temperature; }, 1,
      zero_celsius);
  compare("quench_K_s", [](auto& parts) -> auto& { return parts.recipe.quench_rate; });
  compare("prestrain", [](auto& parts) -> auto& { return parts.recipe.prestrain; });
  compare("natural_ageing_h", [](auto& parts) -> auto& { return parts.recipe.storage; }, hour);
}

void HeatFactors::compare_holds() {
  // A heat in T4 has no ramp or temperature of its own: it differs in the ageing time alone.
  for (const auto& [own, other] :
       {std::pair{&first_.recipe, &second_.recipe}, std::pair{&second_.recipe, &first_.recipe}}) {
    if (own->first.duration > 0) continue;
    own->ramp = other->ramp;
    own->first.temperature = other->first.temperature;
  }
  compare("ramp_h", [](auto& parts) -> auto& { return parts.recipe.ramp; }, hour);
  compare(
      "ageing_C", [](auto& parts) -> auto& { return parts.recipe.first.temperature; }, 1,
      zero_celsius);
  compare("ageing_h", [](auto& parts) -> auto& { return parts.recipe.first.duration; }, hour);
  const Hold& from = first_.recipe.second;
  const Hold& to = second_.recipe.second;
  if (from.temperature == to.temperature && alike(from.duration, to.duration)) return;
  factors_.push_back(
      {"second hold", describe(from), describe(to), [](HeatParts& parts, const HeatParts& source) {
         parts.recipe.second = source.recipe.second;
       }});
}

wrought::Heat HeatFactors::mixed(std::size_t bits) const {
  HeatParts parts = first_;
  for (std::size_t i = 0; i < factors_.size(); ++i) {
    if (((bits >> i) & 1U) != 0) factors_[i].copy(parts, second_);
  }
  wrought::Heat heat{parts.composition, parts.recipe.solution_temperature, std::move(parts.whole)};
  if (!heat.history.empty()) return heat;
  heat.history = history_of(parts.recipe);
  const double start = heat.history.back().time;
  for (HistoryPoint point : parts.logged) {
    point.time += start;
    heat.history.push_back(point);
  }
  return heat;
}

}  // namespace remelt::jobs
