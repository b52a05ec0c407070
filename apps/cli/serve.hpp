#pragma once

#include "server/server.hpp"

namespace remelt::cli {

/// Runs the workbench until Ctrl-C.
void serve(const server::Settings& settings);

}  // namespace remelt::cli
