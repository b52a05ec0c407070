#include "command.hpp"

namespace remelt::cli {

std::vector<Command> melt_commands() { return {}; }

}  // namespace remelt::cli
