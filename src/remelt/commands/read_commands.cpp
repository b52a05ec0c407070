#include "remelt/commands/execute.hpp"
#include "remelt/commands/tables.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/jobs/read.hpp"

namespace remelt::commands {
namespace {

Outcome read(const Arguments& arguments, const Control& /*control*/) {
  if (!arguments.joins.empty()) {
    if (!arguments.save.empty()) {
      throw InputError("--save-mapping describes one file: leave out --join");
    }
    return {jobs::read(read_input(arguments))};
  }
  if (!arguments.save.empty()) check_side_file("--save-mapping", arguments.save, arguments);
  std::string bytes = arguments.inputs.read(arguments.input);
  const std::string source = source_name(arguments.input);
  if (jobs::is_part(bytes, source)) {
    if (!arguments.save.empty()) throw InputError("--save-mapping is for a table, not a part");
    return {jobs::read(std::move(bytes), source).result};
  }
  const OpenTable table = open_input(arguments, std::move(bytes));
  jobs::Reading reading = jobs::read(table.grid, source, table.options);
  if (!arguments.save.empty()) io::write_file(arguments.save, reading.mapping);
  return {std::move(reading.result)};
}

}  // namespace

std::vector<Command> read_commands() {
  return {{"read", "Show what is understood, assumed and dropped of a file",
           "remelt read examples/heats.csv",
           joined_options(
               {"FILE", "FILE", "A table, a logger's file or an STL part", &Arguments::input, true},
               {{"--every-row", "", "Average no burns and drop no control samples",
                 &Arguments::every_row},
                {"--save-mapping", "FILE", "Write the column mapping, to edit and reuse",
                 &Arguments::save}}),
           read}};
}

}  // namespace remelt::commands
