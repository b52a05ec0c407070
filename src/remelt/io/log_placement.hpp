#pragma once

#include "remelt/io/log_screen.hpp"

namespace remelt::io {

/// A probe that leaves the metal as it heats closes its gap to the air all at once.
void drop_loose_in_air(Screen& probe);

/// A probe that falls out cools while the rest of the load stays hot. With only the air hot, the
/// load may have been taken out.
void drop_fallen_out(Screen& probe);

/// Metal cannot be hotter than the air has been. If another probe is too, the air's is wrong. A
/// probe that stays so is not believed again.
void drop_hotter_than_air(Screen& probe);

}  // namespace remelt::io
