#include "remelt/commands/pieces.hpp"

#include <algorithm>

#include "remelt/commands/strength_arguments.hpp"
#include "remelt/jobs/heat_details.hpp"

namespace remelt::commands {
namespace {

Outcome history(const Arguments& arguments, const Control& control) {
  return {jobs::thermal_histories(read_heats(arguments), control)};
}

Outcome sizes(const Arguments& arguments, const Control& control) {
  return {jobs::size_distributions(read_heats(arguments), *read_model(arguments, control),
                                   predict_options(arguments), control)};
}

}  // namespace

const Command& command_or_piece(std::string_view name) {
  static const std::vector<Command> pieces{
      {.name = "thermal history", .options = command_named("curve").options, .run = history},
      {.name = "size distribution", .options = command_named("curve").options, .run = sizes}};
  const auto piece = std::ranges::find(pieces, name, &Command::name);
  return piece != pieces.end() ? *piece : command_named(name);
}

}  // namespace remelt::commands
