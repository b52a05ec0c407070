#include "command.hpp"

namespace remelt::cli {

std::vector<Command> sdas_commands() { return {}; }

}  // namespace remelt::cli
