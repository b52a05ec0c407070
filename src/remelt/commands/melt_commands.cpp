#include "remelt/commands/tables.hpp"
#include "remelt/jobs/scheil.hpp"

namespace remelt::commands {
namespace {

Outcome scheil(const Arguments& arguments, const Control& control) {
  return {jobs::scheil(read_input(arguments), control)};
}

}  // namespace

std::vector<Command> melt_commands() {
  return {
      {"scheil", "The freezing path of each Al-Si melt", "remelt scheil examples/melts.csv",
       table_options({"MELTS", "FILE", "A table of melts, with Si and other elements in wt%",
                      &Arguments::input, true},
                     {}),
       scheil},
  };
}

}  // namespace remelt::commands
