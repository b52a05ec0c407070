#pragma once

#include <array>
#include <functional>

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/model/heat_table.hpp"

namespace remelt::jobs {

/// The predicted Rp0.2 and Rm of a heat [MPa]. Called from several threads.
using StrengthsOf = std::function<std::array<double, 2>(const model::DescribedHeat&)>;

/// Adds a section and a note that share the gap in strength between a table's two heats among
/// their differences, as Shapley values. Both rows must be sound.
void explain_gap(Result& result, const model::HeatTable& table, const StrengthsOf& strengths_of,
                 const Control& control);

}  // namespace remelt::jobs
