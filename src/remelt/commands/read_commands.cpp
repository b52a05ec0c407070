#include "remelt/commands/outputs.hpp"
#include "remelt/commands/tables.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/output_files.hpp"
#include "remelt/io/vocabulary.hpp"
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

/// Each header on its own, for when they clash or a unit is unknown. Empty if none heads a column.
std::vector<io::HeaderReading> headers_apart(const OpenTable& table) {
  std::vector<io::HeaderReading> headers;
  if (table.grid.rows.empty()) return headers;
  const io::HeaderRow found = io::find_header(table.grid, table.options);
  if (found.column != std::string::npos) return headers;
  for (const io::Heading& heading : read_header(table.grid, found.row, table.options).headings) {
    std::string name = heading.text;
    for (const auto& [theirs, ours] : table.options.renamed) {
      if (io::same_header(heading.text, theirs)) name = ours;
    }
    const io::Meaning meaning = io::meaning_of(name, heading.unit);
    const bool known = meaning.column != nullptr && !meaning.bad_unit;
    headers.push_back({heading.text, known ? meaning.column->name : name,
                       known && meaning.unit != nullptr ? meaning.unit->name : "", known});
  }
  return headers;
}

/// How the input's headers are understood. Nothing if they cannot be found.
std::optional<Section> columns_seen(const Arguments& arguments) try {
  const OpenTable table = open_input(arguments, arguments.inputs.read(arguments.input));
  std::vector<io::HeaderReading> headers;
  try {
    headers = table.records().headers;
  } catch (const InputError&) {
    headers = headers_apart(table);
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
