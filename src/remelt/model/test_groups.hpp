#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "remelt/core/composition.hpp"

namespace remelt::model {

/// The group of a test that has no name.
[[nodiscard]] std::string unnamed_group(const Composition& alloy);

/// What decides a test's default group.
struct Specimen {
  std::string* group = nullptr;  ///< its heat, or else unnamed_group
  Composition alloy;
  double exposure = 0;  ///< how long it aged or took to freeze, in any one unit
};

/// Joins the groups that are probably one melt, so that none is scored on its own specimens: lone
/// or unnamed tests whose analyses differ only as repeated ones do. Returns how many fewer groups
/// there are. The order of the tests does not matter.
std::size_t join_alike_groups(std::span<const Specimen> specimens);

/// Tells the user that so many were joined.
[[nodiscard]] std::string joined_note(std::size_t joined);

}  // namespace remelt::model
