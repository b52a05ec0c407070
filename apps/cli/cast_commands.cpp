#include "command.hpp"

namespace remelt::cli {

std::vector<Command> cast_commands() { return {}; }

}  // namespace remelt::cli
