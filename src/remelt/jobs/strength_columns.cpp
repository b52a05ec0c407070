#include "remelt/jobs/strength_columns.hpp"

namespace remelt::jobs {

StrengthRow::StrengthRow(const model::StrengthModel& model, learn::Method method,
                         const model::DescribedHeat& described, const model::SolvedHeat& solved)
    : physics{solved.physics().yield, solved.physics().tensile} {
  const model::AssessedHeat heat(model.parameters, described, solved);
  predicted = predict(model, heat, method);
  hardness = vickers_hardness(model.parameters, predicted.value[model::yield_index]);
  constexpr double warmest_pre_ageing = to_kelvin(120);  // a convention; T4 sheet sees about 100 C
  oven_aged = solved.cycle().peak_temperature > warmest_pre_ageing;
  notes = heat.note();
}

void add_strength_cells(TableBuilder& table, const StrengthRow& row,
                        const model::StrengthModel& model, learn::Method method) {
  const learn::Estimate yield = row.predicted.estimate(model::yield_index);
  const learn::Estimate tensile = row.predicted.estimate(model::tensile_index);
  table.number("Rp02_pred", yield.value, megapascals)
      .number("Rp02_low", yield.low(), megapascals)
      .number("Rp02_high", yield.high(), megapascals)
      .number("Rm_pred", tensile.value, megapascals)
      .number("Rm_low", tensile.low(), megapascals)
      .number("Rm_high", tensile.high(), megapascals)
      .number("HV_pred", row.hardness, Digits::decimals(1))
      .number("Rp02_physics", row.physics[0], megapascals)
      .number("Rm_physics", row.physics[1], megapascals)
      .text("method", has_value(row.hardness) ? name_of(method) : "");
  if (model.trained()) table.number("weight", row.predicted.weight, Digits::decimals(4));
}

void add_note_cells(TableBuilder& table, const model::HeatRow& row, std::string_view more_notes) {
  std::string notes = row.fault.empty() ? row.notes : row.fault;
  model::append_note(notes, more_notes);
  table.text("assumed", row.assumptions).text("notes", notes);
}

}  // namespace remelt::jobs
