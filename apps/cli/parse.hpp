#pragma once

#include <optional>
#include <span>
#include <string>

#include "remelt/commands/command.hpp"
#include "server/server.hpp"

namespace remelt::cli {

struct Invocation {
  const commands::Command* command = nullptr;  ///< none after --help, --version or a mistake
  commands::Arguments arguments;
  std::optional<server::Settings> serve;  ///< in place of a command
  std::string help;                       ///< or the version, if that was asked for
  int exit_code = 0;                      ///< if there is no command
};

/// Prints what is wrong with the command line, if anything.
[[nodiscard]] Invocation parse(std::span<const commands::Command> commands, int argc, char** argv);

}  // namespace remelt::cli
