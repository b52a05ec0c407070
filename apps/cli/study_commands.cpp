#include <fmt/format.h>

#include <filesystem>

#include "command.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"
#include "remelt/jobs/study_sdas.hpp"
#include "remelt/jobs/study_shift.hpp"
#include "strength_arguments.hpp"

namespace remelt::cli {
namespace {

jobs::HeatsInput tests_or_simulated_plant(const Arguments& arguments) {
  if (!arguments.input.empty()) return read_heats(arguments);
  if (!arguments.sets.empty() || !arguments.maps.empty() || !arguments.history.empty()) {
    throw InputError("--set, --map and --history describe a file of tests: name that file too");
  }
  return jobs::simulated_plant();
}

std::uint64_t seed_of(const Arguments& arguments) {
  const int seed = arguments.seed.value_or(0);
  if (seed < 0) throw InputError("--seed must be 0 or more");
  return static_cast<std::uint64_t>(seed);
}

Outcome shift(const Arguments& arguments, const Control& control) {
  const jobs::ShiftOptions options{seed_of(arguments), arguments.group};
  return {jobs::study_shift(tests_or_simulated_plant(arguments), read_parameters(arguments),
                            options, control)};
}

/// The tables are written after the model, so they must not land on it.
void check_model_path(const Arguments& arguments) {
  namespace fs = std::filesystem;
  const fs::path path = arguments.save;
  if (path == "-" || path.extension() == ".csv") {
    throw InputError(
        fmt::format("--save {}: name a model file, such as sdas.remelt", arguments.save));
  }
  io::require_writable(path);
  const auto place = [](const fs::path& name) {
    return fs::weakly_canonical(fs::absolute(name)) / "";
  };
  if (!arguments.output.empty() && place(path) == place(arguments.output)) {
    throw InputError(fmt::format("--save and -o both name {}: change one", arguments.save));
  }
}

Outcome sdas(const Arguments& arguments, const Control& control) {
  if (!arguments.save.empty()) check_model_path(arguments);
  jobs::SdasStudy study = jobs::study_sdas({arguments.paper_rates, seed_of(arguments)}, control);
  if (!arguments.save.empty()) {
    control.report("Saving the model", 1);
    io::write_file(arguments.save, study.model_file);
  }
  return {std::move(study.result)};
}

}  // namespace

std::vector<Command> study_commands() {
  const Option tests{"TESTS", "FILE", "A table of tensile tests; by default a simulated plant's",
                     &Arguments::input};
  const Option seed{"--seed", "N", "Of the shuffle (0)", &Arguments::seed};
  return {{"study shift", "Follow each method as a new family of alloys enters its training",
           "remelt study shift -o shift/",
           table_options(tests, {seed, option::group, option::history, option::parameters}), shift},
          {"study sdas",
           "Repeat the SDAS paper, on data simulated from its formula",
           "remelt study sdas --paper-rates -o sdas-study/",
           {{"--paper-rates", "", "Take the paper's cooling rates, and solve nothing",
             &Arguments::paper_rates},
            {"--seed", "N", "Of the splits and the noise (0)", &Arguments::seed},
            {"--save", "MODEL", "Write the trees as a model for sdas --model", &Arguments::save}},
           sdas}};
}

}  // namespace remelt::cli
