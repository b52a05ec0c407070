#include "remelt/jobs/evaluate.hpp"

#include <fmt/format.h>

#include <cmath>

#include "remelt/jobs/strength_columns.hpp"
#include "remelt/learn/choice.hpp"
#include "remelt/learn/evaluation.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::jobs {
namespace {

Table score_table(const std::vector<model::TensileTest>& tests, const model::Trials& trials) {
  TableBuilder table;
  for (std::size_t strength = 0; strength < trials.size(); ++strength) {
    const auto add = [&](std::string_view method, const learn::Score& score) {
      if (score.count() == 0) return;
      table.text("strength", model::strength_names[strength])
          .text("method", method)
          .number("n", score.count(), Digits::decimals(0))
          .number("rmse_MPa", score.rmse(), megapascals)
          .number("bias_MPa", score.bias(), megapascals)
          .number("coverage", score.coverage(), Digits::decimals(3));
    };
    const learn::Evaluation scores = learn::evaluate(trials, strength);
    for (const learn::Method method : learn::methods) {
      add(name_of(method), scores.by_method[index_of(method)]);
    }
    add("default", scores.by_default);
    std::vector<std::string_view> alloys;
    for (const model::TensileTest& test : tests) {
      if (has_value(test.measured[strength])) alloys.emplace_back(test.alloy);
    }
    add("alloy_average", score_average(trials[strength], alloys));
  }
  return table.finish();
}

std::string reason_for(const learn::Choice& choice) {
  const learn::Gain& gain = choice.gain;
  if (choice.groups < 2) {
    return "The default is physics: the tests of each strength are all of one group, so none can "
           "be held out to score the other methods. Add tests of other heats, or name another "
           "column with --group.";
  }
  const std::string lead = fmt::format(
      "On {} held-out groups, the RMSE of {} is on average {:.1f} MPa {} than that of physics, "
      "with an uncertainty of {:.1f} MPa",
      choice.groups, name_of(choice.challenger), std::abs(gain.mean),
      gain.mean > 0 ? "lower" : "higher", gain.uncertainty);
  if (choice.method != learn::Method::physics) {
    return fmt::format("The default is {}. {}, and no other method is clearly better.",
                       name_of(choice.method), lead);
  }
  return fmt::format(
      "The default is physics: nothing beats it by more than the uncertainty. {}{}.", lead,
      gain.mean > gain.uncertainty ? ", but over all tests of one strength it is worse" : "");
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
  const learn::Choice choice = learn::choose_default(done.trials);
  result.facts.emplace_back("default_method", std::string(name_of(choice.method)));
  result.notes.push_back(reason_for(choice));
  return done;
}

}  // namespace remelt::jobs
