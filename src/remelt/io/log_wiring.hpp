#pragma once

#include "remelt/io/log_screen.hpp"

namespace remelt::io {

/// A loose wire gives stray numbers between its fault marks.
void drop_strays(Screen& probe);

/// A failing junction gives numbers that leap up and down, too often to be spikes.
void drop_erratic(Screen& probe);

/// Spikes, and lasting steps that the load cannot have made.
void drop_jumps(Screen& probe);

}  // namespace remelt::io
