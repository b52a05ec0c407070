#include "remelt/commands/spec_arguments.hpp"

#include "remelt/commands/tables.hpp"

namespace remelt::commands {

std::vector<Option> with_spec_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{"--spec", "NAME", "The alloy and temper to meet, such as 6060-T66", &Arguments::spec},
       {"--wall-mm", "MM", "The thickness, which picks the temper's minima", &Arguments::wall_mm},
       {"--edition", "TEXT", "The standard's edition, such as 2016", &Arguments::edition},
       {"--form", "NAME", "profile, tube, sheet and so on", &Arguments::form},
       {"--min-rp02", "MPA", "Your own minimum of Rp0.2", &Arguments::min_rp02},
       {"--min-rm", "MPA", "Your own minimum of Rm", &Arguments::min_rm},
       option::standards});
  return options;
}

plan::Standards read_standards(const Arguments& arguments) {
  plan::Standards standards;
  for (const std::string& name : arguments.standards) {
    const OpenTable table = open_other(arguments, name);
    standards.override_with(table.grid, table.source);
  }
  return standards;
}

jobs::SpecOptions read_spec(const Arguments& arguments) {
  return {{arguments.spec, arguments.wall_mm, arguments.edition, arguments.form, arguments.min_rp02,
           arguments.min_rm},
          read_standards(arguments)};
}

}  // namespace remelt::commands
