#include "remelt/jobs/predict.hpp"

#include "remelt/jobs/strength_columns.hpp"

namespace remelt::jobs {

Result predict(const HeatsInput& input, const model::StrengthModel& model,
               const PredictOptions& options, const Control& control) {
  Result result = start_result(input);
  const learn::Method method = use_model(result, model, options.method);
  const model::HeatTable table(input.heats, input.histories);
  std::vector<StrengthRow> strengths(table.size());
  const std::vector<model::HeatRow> rows = solve_rows(
      result, table,
      [&](std::size_t i, const model::DescribedHeat& described) {
        const model::SolvedHeat solved(
            described, wrought::strength(model.parameters, described.heat, options.accuracy));
        strengths[i] = StrengthRow(model, method, described, solved);
      },
      control);

  TableBuilder columns;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    add_strength_cells(columns, strengths[i], model, method);
    add_note_cells(columns, rows[i], strengths[i].notes);
  }
  result.rows = joined(input.heats.table, columns.finish());
  return result;
}

}  // namespace remelt::jobs
