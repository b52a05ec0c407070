#include "command.hpp"

namespace remelt::cli {

std::vector<Command> study_commands() { return {}; }

}  // namespace remelt::cli
