#include "remelt/jobs/explain_nearest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <span>

#include "remelt/jobs/strength_columns.hpp"
#include "remelt/learn/neighbours.hpp"
#include "remelt/model/strengthening_elements.hpp"

namespace remelt::jobs {
namespace {

using learn::Neighbour;

constexpr int most_listed = 3;
/// Tests whose places round alike, in steps of this many floors, are one condition.
constexpr double resolution = 1.0 / 16;

/// The tests of one chemistry and ageing. The first stands for them all, except in strength.
struct Condition {
  Place place;
  wrought::CycleSummary cycle;
  std::vector<const model::TensileTest*> tests;
  std::array<double, 2> measured{};
  std::array<double, 2> predicted{};

  /// Both means are over the tests that measured that strength, so that they can be compared.
  void average(const StrengthsOf& strengths_of) {
    std::array<double, 2> count{};
    for (const model::TensileTest* test : tests) {
      const std::array<double, 2> prediction = strengths_of(test->described);
      for (std::size_t i = 0; i < count.size(); ++i) {
        if (!has_value(test->measured[i])) continue;
        measured[i] += test->measured[i];
        predicted[i] += prediction[i];
        ++count[i];
      }
    }
    for (std::size_t i = 0; i < count.size(); ++i) {
      measured[i] = count[i] > 0 ? measured[i] / count[i] : no_value;
      predicted[i] = count[i] > 0 ? predicted[i] / count[i] : no_value;
    }
  }
};

std::vector<Condition> conditions_of(const model::StrengthModel& model) {
  std::vector<Condition> conditions;
  std::map<Place, std::size_t> index_of;
  for (const model::TensileTest& test : model.tests) {
    const model::SolvedHeat unsolved(test.described,
                                     wrought::Strength{});  // A place needs no physics.
    const Place place = place_of(model.parameters, test.described, unsolved);
    Place key = place;
    for (double& value : key) value = std::round(value / resolution);
    const auto [entry, is_new] = index_of.try_emplace(key, conditions.size());
    if (is_new) conditions.push_back({place, unsolved.cycle()});
    conditions[entry->second].tests.push_back(&test);
  }
  return conditions;
}

std::vector<std::vector<Neighbour>> search(const std::vector<Condition>& conditions,
                                           const std::vector<std::optional<Place>>& heats) {
  learn::Matrix places(conditions.size(), Place().size());
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    std::ranges::copy(conditions[i].place, places.row(i).data());
  }
  const learn::Neighbours tree(std::move(places));
  std::vector<std::vector<Neighbour>> found(heats.size());
  parallel_for(heats.size(), [&](std::size_t row) {
    if (heats[row]) found[row] = tree.nearest(*heats[row], most_listed);
  });
  return found;
}

void add_cells(TableBuilder& table, const Condition& condition) {
  constexpr Digits short_form = Digits::significant(4);
  const model::TensileTest& test = *condition.tests.front();
  table.text("test", test.name).number("tests", condition.tests.size());
  for (const auto& [symbol, content] : model::strengthening_elements) {
    table.number(symbol, test.described.heat.composition.*content);
  }
  const auto add_hold = [&](std::string_view celsius, std::string_view hours, wrought::Hold hold) {
    table.number(celsius, hold.duration > 0 ? to_celsius(hold.temperature) : no_value, short_form)
        .number(hours, hold.duration / hour, short_form);
  };
  add_hold("ageing_C", "ageing_h", condition.cycle.first);
  add_hold("ageing2_C", "ageing2_h", condition.cycle.second);
  table.number("Rp02_MPa", condition.measured[model::yield_index], megapascals)
      .number("Rp02_pred", condition.predicted[model::yield_index], megapascals)
      .number("Rm_MPa", condition.measured[model::tensile_index], megapascals)
      .number("Rm_pred", condition.predicted[model::tensile_index], megapascals);
}

}  // namespace

Place place_of(const wrought::Parameters& parameters, const model::DescribedHeat& described,
               const model::SolvedHeat& solved) {
  const model::AssessedHeat heat(parameters, described, solved);
  Place place{};
  std::ranges::transform(heat.query(model::yield_index).position,
                         model::AssessedHeat::position_floors, place.begin(), std::divides{});
  return place;
}

NearestTests nearest_tests(const model::StrengthModel& model, const model::HeatTable& table,
                           const std::vector<std::optional<Place>>& heats,
                           const StrengthsOf& strengths_of, const Control& control) {
  std::vector<Condition> conditions = conditions_of(model);
  const std::vector<std::vector<Neighbour>> found = search(conditions, heats);
  std::vector<bool> listed(conditions.size());
  for (const std::vector<Neighbour>& neighbours : found) {
    for (const Neighbour& neighbour : neighbours) listed[neighbour.row] = true;
  }
  parallel_for(
      conditions.size(),
      [&](std::size_t i) {
        if (listed[i]) conditions[i].average(strengths_of);
      },
      control, "Solving the nearest tests");

  std::vector<std::string> summaries(heats.size());
  TableBuilder details;
  for (std::size_t row = 0; row < heats.size(); ++row) {
    for (const auto& [index, distance] : found[row]) {
      const Condition& condition = conditions[index];
      summaries[row] += fmt::format("{}{} ({:.1f})", summaries[row].empty() ? "" : ", ",
                                    condition.tests.front()->name, distance);
      details.text("heat", table.name(row))
          .number("line", table.records().lines[row])
          .number("distance", distance, Digits::decimals(2));
      add_cells(details, condition);
    }
  }
  return {std::move(summaries), details.finish()};
}

}  // namespace remelt::jobs
