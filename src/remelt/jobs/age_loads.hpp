#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "remelt/jobs/age.hpp"
#include "remelt/jobs/strength_columns.hpp"
#include "remelt/plan/ageing_load.hpp"

namespace remelt::jobs {

/// The heats that share a cycle; perhaps one alone.
struct OvenLoad {
  std::string name;               ///< empty for a heat on its own
  std::vector<std::size_t> rows;  ///< the sound ones
  std::vector<plan::UnagedHeat> heats;
  std::size_t left_out = 0;    ///< its rows that failed
  bool off_chemistry = false;  ///< a heat that cannot pass, so that its plan is for strength alone

  plan::AgeingPlan plan;
  std::vector<plan::Cycle> map;

  [[nodiscard]] bool safe() const { return plan.safe && !off_chemistry; }
};

/// A row of the table, and how it fares in its load's cycle.
struct AgedRow {
  model::HeatRow heat;
  HeatSpec spec;
  std::size_t load = 0;
  StrengthRow strength;
  double chance = no_value;
};

/// Reads each heat and its spec, and notes assumptions and faults. Throws InputError if there is no
/// spec, or no sound row.
[[nodiscard]] std::vector<AgedRow> read_unaged(Result& result, const model::HeatTable& table,
                                               const model::StrengthModel& model,
                                               const SpecOptions& options, const Control& control);

/// The loads in order of first mention. A heat whose chemistry fails is put on its own. Tells each
/// row which load it is in.
[[nodiscard]] std::vector<OvenLoad> group_loads(std::vector<AgedRow>& rows, const Table& table,
                                                bool one_load);

}  // namespace remelt::jobs
