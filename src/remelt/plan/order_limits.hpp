#pragma once

#include "remelt/model/cast_case_table.hpp"
#include "remelt/plan/order.hpp"

namespace remelt::plan {

/// Fills an order's limits: the alloy's, those of the file before them, and those on strength.
void read_limits(Order& order, const model::CaseTable& file, const std::optional<Alloy>& alloy,
                 const Yard& yard);

}  // namespace remelt::plan
