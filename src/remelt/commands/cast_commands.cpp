#include <filesystem>

#include "remelt/commands/tables.hpp"
#include "remelt/core/error.hpp"
#include "remelt/jobs/cast.hpp"

namespace remelt::commands {
namespace {

model::CastCase read_case(const Arguments& arguments) {
  const Inputs& inputs = arguments.inputs;
  const std::filesystem::path folder = std::filesystem::path(arguments.input).parent_path();
  return model::parse_cast_case(
      inputs.read(arguments.input), source_name(arguments.input),
      [&](const std::string& name) { return inputs.read(folder / (name == "-" ? "./-" : name)); });
}

Outcome cast(const Arguments& arguments, const Control& control) {
  jobs::CastOptions options{
      .probe = arguments.probe, .folder = arguments.folder, .frame_interval = arguments.frames};
  if (!arguments.curve.empty()) {
    options.curve =
        read_input({.inputs = arguments.inputs, .input = arguments.curve, .maps = arguments.maps});
  } else if (!arguments.maps.empty()) {
    throw InputError("--map describes a cooling curve: give that with --fit-h");
  }
  Outcome outcome;
  if (arguments.pictures) options.pictures = &outcome.pictures;
  outcome.result = jobs::cast_part(read_case(arguments), options, control);
  return outcome;
}

}  // namespace

std::vector<Command> cast_commands() {
  return {{.name = "cast",
           .summary = "Simulate how a casting freezes, in 3D",
           .example = "remelt cast examples/stepped_cylinders.toml -o steps/",
           .options = {{"CASE", "FILE", "A case file, in TOML", &Arguments::input, true},
                       {"--frames", "SECONDS", "Write a time series too, with this interval",
                        &Arguments::frames},
                       {"--fit-h", "CURVE", "First fit the mould's h to this cooling curve",
                        &Arguments::curve},
                       {"--probe", "NAME", "Where the curve was measured", &Arguments::probe},
                       {"--map", "HEADER=COLUMN", "Read the curve's header as our column",
                        &Arguments::maps}},
           .run = cast,
           .fills_folder = true}};
}

}  // namespace remelt::commands
