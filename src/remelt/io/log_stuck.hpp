#pragma once

#include "remelt/io/log_screen.hpp"

namespace remelt::io {

/// Readings that keep one value where a sound probe would have moved.
void drop_stuck(Screen& probe);

}  // namespace remelt::io
