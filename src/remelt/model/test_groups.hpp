#pragma once

#include <cstddef>
#include <span>

#include "remelt/model/tensile_test.hpp"

namespace remelt::model {

/// Joins the groups that are probably one melt, so that none is scored on its own specimens: those
/// of one analysis, and lone or unnamed tests whose analyses differ only as repeated ones do.
/// Returns how many fewer groups there are. The order of the tests does not matter.
std::size_t join_alike_groups(std::span<TensileTest> tests);

}  // namespace remelt::model
