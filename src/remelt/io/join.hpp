#pragma once

#include <span>

#include "remelt/io/records.hpp"

namespace remelt::io {

struct JoinOptions {
  /// Accepts a name that is only like one in the other table, as 417-A is like 0417, if it is like
  /// no second one.
  bool loose = false;
};

/// Gives each leading row the columns of the row with its heat in every other table. `main` leads,
/// unless it has no measured strength and exactly one other table has. A row with no match, or
/// with several that differ, stays and gets a fault. With no others, this returns `main`.
/// A table of cycles with neither a heat nor a specimen column is matched by a shared load or
/// temper. For any other without them, this throws InputError.
[[nodiscard]] Records join(Records main, std::span<const Records> others,
                           const JoinOptions& options = {});

}  // namespace remelt::io
