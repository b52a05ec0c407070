#include "remelt/jobs/scores.hpp"

#include <fmt/format.h>

#include <cmath>

#include "remelt/learn/choice.hpp"

namespace remelt::jobs {
namespace {

std::string reason_for(const learn::Choice& choice, std::string_view unit) {
  const learn::Gain& gain = choice.gain;
  if (choice.groups < 2) {
    return "The default is physics: the tests of each quantity are all of one group, so none can "
           "be held out to score the other methods. Add tests of other heats, or name another "
           "column with --group.";
  }
  const std::string lead = fmt::format(
      "On {} held-out groups, the RMSE of {} is on average {:.1f} {} {} than that of physics, "
      "with an uncertainty of {:.1f} {}",
      choice.groups, name_of(choice.challenger), std::abs(gain.mean), unit,
      gain.mean > 0 ? "lower" : "higher", gain.uncertainty, unit);
  if (choice.method != learn::Method::physics) {
    return fmt::format("The default is {}. {}, and no other method is clearly better.",
                       name_of(choice.method), lead);
  }
  return fmt::format(
      "The default is physics: nothing beats it by more than the uncertainty. {}{}.", lead,
      gain.mean > gain.uncertainty ? ", but over all tests of one strength it is worse" : "");
}

}  // namespace

void for_each_score(std::span<const learn::Trial> trials, std::size_t quantity,
                    const std::function<void(std::string_view method, const learn::Score&)>& add,
                    learn::Conversion to_unit) {
  const learn::Evaluation scores = learn::evaluate(trials, quantity, to_unit);
  for (const learn::Method method : learn::methods) {
    const learn::Score& score = scores.by_method[index_of(method)];
    if (score.count() > 0) add(name_of(method), score);
  }
  if (scores.by_default.count() > 0) add("default", scores.by_default);
}

void add_score_cells(TableBuilder& table, std::string_view method, const learn::Score& score,
                     std::string_view unit) {
  table.text("method", method)
      .number("n", score.count(), Digits::decimals(0))
      .number(fmt::format("rmse_{}", unit), score.rmse(), Digits::decimals(2))
      .number(fmt::format("bias_{}", unit), score.bias(), Digits::decimals(2))
      .number("coverage", score.coverage(), Digits::decimals(3));
}

void note_default(Result& result, std::span<const learn::Trial> trials, std::string_view unit) {
  const learn::Choice choice = learn::choose_default(trials);
  result.facts.emplace_back("default_method", std::string(name_of(choice.method)));
  result.notes.push_back(reason_for(choice, unit));
}

}  // namespace remelt::jobs
