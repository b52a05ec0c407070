#include "command.hpp"
#include "remelt/jobs/sdas_melts.hpp"
#include "remelt/jobs/sdas_table.hpp"

namespace remelt::cli {
namespace {

Outcome sdas(const Arguments& arguments, const Control& control) {
  model::SdasModel model;
  if (!arguments.law.empty()) model.law = cast::sdas_law_named(arguments.law);
  const io::Records file = read_input(arguments);
  if (file.table.find("time_h") == nullptr) return {jobs::sdas_of_table(file, model, control)};
  const io::Records melts = arguments.melts.empty()
                                ? jobs::reference_melts()
                                : read_input({.input = arguments.melts, .sets = arguments.sets});
  return {jobs::sdas_of_curve(file, arguments.probe, melts, model, control)};
}

}  // namespace

std::vector<Command> sdas_commands() {
  return {{"sdas", "Dendrite arm spacing for each melt", "remelt sdas sections.csv",
           table_options(
               {"FILE", "FILE", "A table of melts or a cooling curve", &Arguments::input, true},
               {{"--law", "NAME", "growth-restriction (the default), coarsening or paper",
                 &Arguments::law},
                {"--melts", "MELTS", "A table of melts, for a curve", &Arguments::melts},
                {"--probe", "NAME", "The curve's channel, if it has several", &Arguments::probe}}),
           sdas}};
}

}  // namespace remelt::cli
