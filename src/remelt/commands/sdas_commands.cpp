#include <fmt/format.h>

#include <filesystem>

#include "remelt/commands/frame.hpp"
#include "remelt/commands/models.hpp"
#include "remelt/commands/outputs.hpp"
#include "remelt/commands/tables.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/output_files.hpp"
#include "remelt/jobs/sdas_request.hpp"

namespace remelt::commands {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view cast_field = "casting.vtu";

/// A folder from cast stands for its field, and must not be the output.
Arguments with_checked_paths(Arguments arguments) {
  std::error_code missing;
  if (arguments.inputs.is_path(arguments.input) && fs::is_directory(arguments.input, missing)) {
    arguments.input = arguments.input / fs::path(cast_field);
  }
  if (arguments.folder != nullptr && arguments.folder->holds(std::string(cast_field))) {
    throw InputError(fmt::format("-o {} would overwrite the tables of a cast: name another folder",
                                 arguments.output));
  }
  if (!arguments.output.empty() && arguments.output != "-" && arguments.folder == nullptr) {
    check_file(arguments.output, arguments);
  }
  return arguments;
}

jobs::SdasRequest request_of(const Arguments& arguments, Outcome& outcome) {
  jobs::SdasRequest request{.reading = read_options(arguments),
                            .probe = arguments.probe,
                            .array = arguments.array,
                            .limit_um = arguments.limit,
                            .output = arguments.output,
                            .pictures = arguments.pictures ? &outcome.pictures : nullptr};
  request.reading.every_row = arguments.every_row;
  const auto opened = [](const std::string& name, std::string bytes) {
    return jobs::SdasRequest::File{source_name(name), as_file(std::move(bytes), source_name(name))};
  };
  std::string bytes = arguments.inputs.read(arguments.input);
  if (const std::size_t height = frame_height(bytes); height > 0) {
    request.amend_table = [height](io::Records& table) { restore_rows(table, height); };
  }
  request.file = opened(arguments.input, std::move(bytes));
  if (!arguments.melts.empty()) {
    request.melts = opened(arguments.melts, arguments.inputs.read(arguments.melts));
  }
  if (arguments.folder != nullptr) {
    request.add_to_folder = [&](const std::string& name, const io::FileContent& content) {
      if (!arguments.output.empty()) check_file(fs::path(arguments.output) / name, arguments);
      arguments.folder->add(name, content);
    };
  }
  request.write_output = [&](const io::FileContent& content) {
    arguments.files->add(arguments.output, content);
    outcome.wrote_output = true;
  };
  return request;
}

Outcome sdas(const Arguments& given, const Control& control) {
  const Arguments arguments = with_checked_paths(given);
  const model::SdasModel model = jobs::with_law(
      arguments.model.empty() ? std::nullopt : std::optional(read_sdas_model(arguments)),
      arguments.model, arguments.law);
  Outcome outcome;
  outcome.result = jobs::sdas(request_of(arguments, outcome), model, control);
  return outcome;
}

}  // namespace

std::vector<Command> sdas_commands() {
  return {
      {.name = "sdas",
       .summary = "Dendrite arm spacing for each melt, from a table, a cooling curve or a field",
       .example = "remelt sdas steps/ --melts examples/melts.csv --limit 25",
       .options = table_options(
           {"FILE", "FILE",
            "A table, a cooling curve, a field (CSV points, .vtu, .vti) or a folder from cast",
            &Arguments::input, true},
           {{"--law", "NAME", "growth-restriction (the default), coarsening or paper",
             &Arguments::law},
            {"--model", "FILE", "A model from `remelt train` or `remelt study sdas`",
             &Arguments::model},
            {"--melts", "MELTS", "A table of melts, if FILE holds none", &Arguments::melts},
            {"--limit", "UM", "Give the share of a field above this SDAS", &Arguments::limit},
            {"--array", "NAME", "The field's freezing time or cooling rate", &Arguments::array},
            {"--probe", "NAME", "The curve's channel, if it has several", &Arguments::probe}}),
       .run = sdas,
       .fills_folder = true,
       .writes_field = true}};
}

}  // namespace remelt::commands
