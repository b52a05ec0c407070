#pragma once

#include <string>
#include <vector>

#include "remelt/jobs/curve.hpp"
#include "remelt/jobs/strength_columns.hpp"

/// The curves of one heat.
namespace remelt::jobs {

struct AgeingPoint {
  HistoryPoint moment{no_value, no_value};
  double hold = no_value;  // since the first hold began [s]
  StrengthRow strength;
  wrought::YieldStrength contributions;
  wrought::Microstructure structure;
};

struct TensilePoint {
  double plastic_strain = no_value;  // true
  double stress = no_value;          // engineering [MPa]
  std::string notes;
};

/// From the end of the quench to the end of the history.
[[nodiscard]] std::vector<AgeingPoint> ageing_points(const model::StrengthModel& model,
                                                     learn::Method method,
                                                     const model::DescribedHeat& whole,
                                                     const CurveOptions& options);

/// From yield to necking.
[[nodiscard]] std::vector<TensilePoint> tensile_points(const model::StrengthModel& model,
                                                       learn::Method method,
                                                       const model::DescribedHeat& described,
                                                       const CurveOptions& options);

void add_ageing_cells(TableBuilder& table, const AgeingPoint& point,
                      const model::StrengthModel& model, learn::Method method);
void add_tensile_cells(TableBuilder& table, const TensilePoint& point);

}  // namespace remelt::jobs
