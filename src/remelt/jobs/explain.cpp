#include "remelt/jobs/explain.hpp"

#include <fmt/format.h>

#include "remelt/jobs/explain_gap.hpp"
#include "remelt/jobs/explain_nearest.hpp"
#include "remelt/jobs/strength_columns.hpp"

namespace remelt::jobs {
namespace {

using SolvedHeats = std::vector<std::optional<model::SolvedHeat>>;

/// A row that failed has no heat, and gets empty cells.
Table contributions(const SolvedHeats& heats, const std::vector<double>& yields,
                    const std::vector<double>& tensiles) {
  Table table;
  const auto add = [&](std::string name, const auto& share_of) {
    std::vector<double> values(heats.size(), no_value);
    for (std::size_t row = 0; row < heats.size(); ++row) {
      if (heats[row]) values[row] = share_of(heats[row]->physics(), row);
    }
    table.set_numbers(std::move(name), std::move(values), megapascals);
  };
  using wrought::Strength;
  for (const auto& mechanism : wrought::mechanisms) {
    add(fmt::format("Rp02_{}", mechanism.first), [&](const Strength& physics, std::size_t) {
      return physics.contributions.*mechanism.second;
    });
  }
  add("Rp02_correction",
      [&](const Strength& physics, std::size_t row) { return yields[row] - physics.yield; });
  add("Rm_work_hardening",
      [](const Strength& physics, std::size_t) { return physics.tensile - physics.yield; });
  add("Rm_correction",
      [&](const Strength& physics, std::size_t row) { return tensiles[row] - physics.tensile; });
  return table;
}

/// The long texts stay at the right-hand end.
Table with_notes_last(const Table& table) {
  Table ordered;
  for (const bool last : {false, true}) {
    for (const Column& column : table.columns()) {
      if ((column.name == "assumed" || column.name == "notes") == last) ordered.set(column);
    }
  }
  return ordered;
}

}  // namespace

Result explain(const HeatsInput& input, const model::StrengthModel& model,
               const PredictOptions& options, const Control& control) {
  Result result = predict(input, model, options, control);
  const std::vector<double>& yields = result.rows.numbers("Rp02_pred")->values;
  const model::HeatTable table(input.heats, input.histories, options.spec.request.name);
  const auto solve = [&](const model::DescribedHeat& described) {
    return model::SolvedHeat(described,
                             wrought::strength(model.parameters, described.heat, options.accuracy));
  };
  const StrengthsOf strengths_of = [&](const model::DescribedHeat& described) {
    const learn::Method method = options.method.value_or(model.default_method);
    return StrengthRow(model, method, described, solve(described)).predicted.value;
  };
  SolvedHeats heats(table.size());
  std::vector<std::optional<Place>> places(table.size());
  parallel_for(
      heats.size(),
      [&](std::size_t row) {
        if (!has_value(yields[row])) return;
        const model::DescribedHeat described = table.read(row).described;
        heats[row] = solve(described);
        places[row] = place_of(model.parameters, described, *heats[row]);
      },
      control, "Explaining");

  Table columns = contributions(heats, yields, result.rows.numbers("Rm_pred")->values);
  if (heats.size() == 2 && heats[0] && heats[1]) explain_gap(result, table, strengths_of, control);
  if (model.trained()) {
    NearestTests nearest = nearest_tests(model, table, places, strengths_of, control);
    columns.set_text("nearest_tests", nearest.summaries);
    result.sections.push_back({"nearest_tests",
                               "The nearest tests; a distance of 1 is 0.1 wt% Mg or 10 K",
                               std::move(nearest.details)});
  }
  result.rows = with_notes_last(joined(result.rows, columns));
  return result;
}

}  // namespace remelt::jobs
