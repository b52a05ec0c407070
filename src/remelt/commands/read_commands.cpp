#include "remelt/commands/outputs.hpp"
#include "remelt/commands/tables.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/headers_apart.hpp"
#include "remelt/io/output_files.hpp"
#include "remelt/jobs/read.hpp"
#include "remelt/jobs/read_pictures.hpp"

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
  if (!arguments.save.empty()) arguments.files->add(arguments.save, reading.mapping);
  Outcome outcome{std::move(reading.result)};
  if (arguments.pictures) outcome.pictures = jobs::read_pictures(outcome.result);
  return outcome;
}

/// How the input's headers are understood. Nothing if they cannot be found.
std::optional<Section> columns_seen(const Arguments& arguments) try {
  const OpenTable table = open_input(arguments, arguments.inputs.read(arguments.input));
  std::vector<io::HeaderReading> headers;
  try {
    headers = table.records().headers;
  } catch (const InputError&) {
    headers = io::headers_apart(table.grid, table.options);
  }
  if (headers.empty()) return std::nullopt;
  return jobs::columns_section(headers);
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace

std::vector<Command> read_commands() {
  return {{.name = "read",
           .summary = "Show what is understood, assumed and dropped of a file",
           .example = "remelt read examples/heats.csv",
           .options = joined_options(
               {"FILE", "FILE", "A table, a logger's file or an STL part", &Arguments::input, true},
               {{"--every-row", "", "Average no burns and drop no control samples",
                 &Arguments::every_row},
                {"--save-mapping", "FILE", "Write the column mapping, to edit and reuse",
                 &Arguments::save}}),
           .run = read,
           .after_failure = columns_seen}};
}

}  // namespace remelt::commands
