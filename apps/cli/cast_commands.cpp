#include <filesystem>

#include "command.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/jobs/cast.hpp"

namespace remelt::cli {
namespace {

model::CastCase read_case(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  return model::parse_cast_case(io::read_file(path), path == "-" ? "standard input" : path,
                                [&](const std::string& name) {
                                  return io::read_file(folder / (name == "-" ? "./-" : name));
                                });
}

Outcome cast(const Arguments& arguments, const Control& control) {
  jobs::CastOptions options{
      .probe = arguments.probe, .folder = arguments.folder, .frame_interval = arguments.frames};
  if (arguments.input == "-" && arguments.curve == "-") {
    throw InputError("only one file can come from standard input: give --fit-h a file");
  }
  if (!arguments.curve.empty()) {
    options.curve = read_input({.input = arguments.curve, .maps = arguments.maps});
  } else if (!arguments.maps.empty()) {
    throw InputError("--map describes a cooling curve: give that with --fit-h");
  }
  return {jobs::cast_part(read_case(arguments.input), options, control)};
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

}  // namespace remelt::cli
