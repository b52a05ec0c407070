#include "remelt/commands/outputs.hpp"
#include "remelt/commands/strength_arguments.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/output_files.hpp"
#include "remelt/jobs/study_sdas.hpp"
#include "remelt/jobs/study_shift.hpp"

namespace remelt::commands {
namespace {

jobs::HeatsInput tests_or_simulated_plant(const Arguments& arguments) {
  if (!arguments.input.empty()) return read_tests(arguments);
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

Outcome sdas(const Arguments& arguments, const Control& control) {
  if (!arguments.save.empty()) check_side_file("--save", arguments.save, arguments);
  jobs::SdasStudy study = jobs::study_sdas({arguments.paper_rates, seed_of(arguments)}, control);
  if (!arguments.save.empty()) arguments.files->add(arguments.save, study.model_file);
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

}  // namespace remelt::commands
