#include "remelt/commands/strength_arguments.hpp"
#include "remelt/jobs/calibrate.hpp"

namespace remelt::commands {
namespace {

Outcome calibrate(const Arguments& arguments, const Control& control) {
  jobs::CalibrateOptions options{.group_column = arguments.group};
  options.folds = arguments.folds.value_or(options.folds);
  auto [result, parameter_file, pictures] =
      jobs::calibrate(read_tests(arguments), options, control);
  return {std::move(result), std::move(parameter_file), std::move(pictures)};
}

}  // namespace

std::vector<Command> physics_commands() {
  return {
      {"calibrate", "Fit the physics parameters to measured strength, hardness or particles",
       "remelt calibrate data/measurements/tensile_open.csv --folds 0 -o fitted.toml",
       joined_options(
           {"TESTS", "FILE", "A table of heats with measured strength, hardness or particles",
            &Arguments::input, true},
           {{"--group", "COLUMN", "Tests that share their errors (study, or else heat)",
             &Arguments::group},
            {"--folds", "N", "Further fits that hold out groups, or 0 (5)", &Arguments::folds},
            option::history}),
       calibrate, "The parameter file to write", "parameters.toml"},
  };
}

}  // namespace remelt::commands
