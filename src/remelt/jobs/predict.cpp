#include "remelt/jobs/predict.hpp"

#include "remelt/jobs/verdicts.hpp"

namespace remelt::jobs {

Result predict(const HeatsInput& input, const model::StrengthModel& model,
               const PredictOptions& options, const Control& control) {
  Result result = start_result(input);
  const learn::Method method = use_model(result, model, options.method);
  const model::HeatTable table(input.heats, input.histories, options.spec.request.name);
  Verdicts verdicts(result, input.heats, options.spec, model);
  std::vector<StrengthRow> strengths(table.size());
  std::vector<Verdict> judged(table.size());
  const std::vector<model::HeatRow> rows = solve_rows(
      result, table,
      [&](std::size_t i, const model::DescribedHeat& described) {
        const model::SolvedHeat solved(
            described, wrought::strength(model.parameters, described.heat, options.accuracy));
        strengths[i] = StrengthRow(model, method, described, solved);
        judged[i] = verdicts.judge(i, strengths[i]);
      },
      control);

  note_unmatched(result, model, rows);
  TableBuilder columns;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    add_strength_cells(columns, strengths[i], model, method);
    verdicts.add_cells(columns, i, strengths[i], judged[i]);
    add_note_cells(columns, rows[i], strengths[i].notes);
  }
  verdicts.summarise(result);
  result.rows = joined(input.heats.table, columns.finish());
  return result;
}

}  // namespace remelt::jobs
