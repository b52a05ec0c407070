#pragma once

#include <string>

#include "remelt/core/table.hpp"
#include "remelt/model/heat_table.hpp"
#include "remelt/model/strength_model.hpp"

namespace remelt::jobs {

inline constexpr Digits megapascals = Digits::decimals(2);

/// The strengths of one heat at one moment. By default there are none.
struct StrengthRow {
  model::StrengthPrediction predicted;
  std::array<double, 2> physics{no_value, no_value};
  double hardness = no_value;
  bool oven_aged = false;
  std::string notes;

  StrengthRow() = default;
  StrengthRow(const model::StrengthModel& model, learn::Method method,
              const model::DescribedHeat& described, const model::SolvedHeat& solved);
};

/// Adds the predicted strengths and their intervals, the physics' own, the method and the weight.
void add_strength_cells(TableBuilder& table, const StrengthRow& row,
                        const model::StrengthModel& model, learn::Method method);

/// Adds what was assumed, and the notes or the fault.
void add_note_cells(TableBuilder& table, const model::HeatRow& row, std::string_view more_notes);

}  // namespace remelt::jobs
