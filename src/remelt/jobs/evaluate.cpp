#include "remelt/jobs/evaluate.hpp"

#include <fmt/format.h>

#include "remelt/jobs/scores.hpp"
#include "remelt/jobs/trial_pictures.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::jobs {
namespace {

Table score_table(const std::vector<model::TensileTest>& tests, const model::Trials& trials) {
  TableBuilder table;
  for (std::size_t strength = 0; strength < trials.size(); ++strength) {
    const auto add = [&](std::string_view method, const learn::Score& score) {
      add_score_cells(table.text("strength", model::strength_names[strength]), method, score,
                      "MPa");
    };
    for_each_score(trials, strength, add);
    std::vector<std::string_view> alloys;
    for (const model::TensileTest& test : tests) {
      if (has_value(test.measured[strength])) alloys.emplace_back(test.alloy);
    }
    const learn::Score average = score_average(trials[strength], alloys);
    if (average.count() > 0) add("alloy_average", average);
  }
  return table.finish();
}

}  // namespace

Evaluated evaluate(const HeatsInput& input, const wrought::Parameters& parameters,
                   const TrainOptions& options, const Control& control) {
  Evaluated done{.result = start_result(input)};
  Result& result = done.result;
  done.tests = read_and_note(result, input, options.group_column);
  done.trials = model::run_trials(parameters, done.tests, control);
  result.rows = score_table(done.tests, done.trials);
  for (std::size_t strength = 0; strength < done.trials.size(); ++strength) {
    const learn::Trial& trial = done.trials[strength];
    if (trial.folds.empty()) continue;
    result.notes.push_back(fmt::format("{}: {} tests in {} groups, held out in {} folds.",
                                       model::strength_names[strength], trial.data.size(),
                                       trial.group_count, trial.folds.size()));
  }
  if (model::parameter_text(parameters) != model::parameter_text(model::built_in_parameters())) {
    result.notes.emplace_back(
        "The parameters are your own, and no fold fits them anew. If they were fitted to these "
        "tests, the scores are too good and the intervals too narrow: leave --parameters out.");
  }
  note_default(result, done.trials, "MPa");
  if (options.pictures != nullptr) {
    *options.pictures = tensile_test_pictures(done.tests, done.trials, control);
  }
  return done;
}

}  // namespace remelt::jobs
