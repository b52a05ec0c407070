#include "remelt/jobs/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "remelt/io/text.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/plan/pass_chance.hpp"
#include "remelt/plan/standards_sheet.hpp"

namespace remelt::jobs {
namespace {

using Chemistry = HeatSpec::Chemistry;
using Outcome = Verdict::Outcome;

/// A heat passes if it meets its spec with this chance, and fails if it misses it with this chance.
constexpr double confidence = 0.95;

constexpr std::array<std::string_view, 4> outcome_names{"", "pass", "doubtful", "fail"};

/// T1 to T4 are aged naturally, and T5 to T9 in an oven.
bool can_be(std::string_view temper, bool oven_aged) {
  if (temper.size() < 2 || io::to_lower(temper[0]) != 't' || !io::is_digit(temper[1])) return true;
  return (temper[1] >= '5') == oven_aged;
}

/// Each limit must be met alone before all can be, and that is quicker to tell.
bool meets(const model::StrengthModel& model, const model::StrengthPrediction& predicted,
           const plan::StrengthLimits& limits) {
  static_assert(confidence == (1 + learn::interval_level) / 2);
  for (std::size_t i = 0; i < limits.min.size(); ++i) {
    if (predicted.estimate(i).low() < limits.min[i]) return false;
  }
  return plan::pass_chance(model, predicted, limits) >= confidence;
}

void append_name(std::string& names, std::string_view name) {
  if (!names.empty()) names += ", ";
  names += name;
}

}  // namespace

Verdicts::Verdicts(Result& result, const io::Records& heats, const SpecOptions& options,
                   const model::StrengthModel& model)
    : model_(model),
      source_(heats.source),
      specs_(heat_specs(result, heats, options)),
      outcomes_(specs_.size()) {
  if (specs_.empty()) return;
  std::vector<const plan::Alloy*> alloys;
  for (const plan::Alloy& alloy : options.standards.alloys()) {
    if (alloy.is_casting) continue;
    alloys.push_back(&alloy);
    candidates_.emplace_back(alloy.name, plan::AnalysisCheck(alloy, heats));
  }
  plan::SpecRequest request = options.request;
  for (const HeatSpec& spec : specs_) {
    const auto [at, is_new] = tempers_.try_emplace(spec.band);
    tempers_of_heat_.push_back(&at->second);
    if (is_new) {
      request.wall_mm = spec.wall_mm;
      for (const plan::Alloy* alloy : alloys) {
        at->second.push_back(options.standards.tempers_of(*alloy, request));
      }
    }
    has_maxima_ |=
        spec.specification && std::ranges::any_of(spec.specification->strength.max, has_value);
  }
}

Verdict Verdicts::judge(std::size_t heat, const StrengthRow& strength) const {
  Verdict verdict;
  if (specs_.empty() || !specs_[heat].fault.empty() || !has_value(strength.hardness))
    return verdict;
  list_grades(heat, strength, verdict);
  const HeatSpec& spec = specs_[heat];
  if (!spec.specification) return verdict;
  const plan::StrengthLimits& limits = spec.specification->strength;
  if (spec.chemistry == Chemistry::fails) {
    verdict.chance = 0;
  } else if (limits.any() || spec.chemistry == Chemistry::conforms) {
    verdict.chance = plan::pass_chance(model_, strength.predicted, limits);
  }
  if (verdict.chance <= 1 - confidence) {
    verdict.outcome = Outcome::fail;
  } else if (verdict.chance >= confidence && spec.chemistry != Chemistry::incomplete &&
             can_be(spec.specification->temper, strength.oven_aged)) {
    verdict.outcome = Outcome::pass;
  } else {
    verdict.outcome = Outcome::doubtful;
  }
  return verdict;
}

void Verdicts::list_grades(std::size_t heat, const StrengthRow& strength, Verdict& verdict) const {
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    const auto& [alloy, check] = candidates_[i];
    const plan::Conformity conformity = check.judge(heat);
    if (conformity == plan::Conformity::fails) continue;
    std::string& names =
        conformity == plan::Conformity::conforms ? verdict.grades : verdict.unconfirmed_grades;
    const std::size_t before = names.size();
    for (const plan::Specification& temper : (*tempers_of_heat_[heat])[i]) {
      if (can_be(temper.temper, strength.oven_aged) &&
          meets(model_, strength.predicted, temper.strength)) {
        append_name(names, temper.name);
      }
    }
    // An alloy alone claims no strength, but limits that are for one temper would seem to.
    if (names.size() == before && plan::split_temper(alloy).second.empty())
      append_name(names, alloy);
  }
}

void Verdicts::add_cells(TableBuilder& table, std::size_t heat, StrengthRow& strength,
                         const Verdict& verdict) {
  if (specs_.empty()) return;
  const HeatSpec& spec = specs_[heat];
  const bool judged = verdict.outcome != Outcome::none;
  static const plan::StrengthLimits none;
  const plan::StrengthLimits& limits = judged ? spec.specification->strength : none;
  table.text("chemistry", judged ? name_of(spec.chemistry) : "")
      .number("Rp02_min", limits.min[0], megapascals)
      .number("Rm_min", limits.min[1], megapascals);
  if (has_maxima_) {
    table.number("Rp02_max", limits.max[0], megapascals)
        .number("Rm_max", limits.max[1], megapascals);
  }
  table.number("Rp02_margin", strength.predicted.value[0] - limits.min[0], megapascals)
      .number("Rm_margin", strength.predicted.value[1] - limits.min[1], megapascals)
      .number("p_pass", verdict.chance, Digits::decimals(4))
      .text("verdict", outcome_names[static_cast<std::size_t>(verdict.outcome)])
      .text("grades", verdict.grades)
      .text("grades_unconfirmed", verdict.unconfirmed_grades);

  outcomes_[heat] = std::max(outcomes_[heat], verdict.outcome);
  if (judged) {
    model::append_note(strength.notes, spec.notes);
    if (!can_be(spec.specification->temper, strength.oven_aged)) {
      model::append_note(strength.notes,
                         fmt::format("this ageing is not that of {}", spec.specification->temper));
    }
  } else if (has_value(strength.hardness) && !spec.fault.empty()) {
    model::append_note(strength.notes, spec.fault);
    faults_.push_back(spec.fault);
  } else if (!has_value(strength.hardness) && spec.specification) {
    outcomes_[heat] = std::max(outcomes_[heat], Outcome::doubtful);
  }
}

void Verdicts::summarise(Result& result) const {
  if (specs_.empty()) return;
  if (!faults_.empty()) {
    Result own;
    note_faults(own, source_, faults_, std::numeric_limits<std::size_t>::max());
    result.notes.insert(result.notes.end(), own.notes.begin(), own.notes.end());
    result.failed_rows += own.failed_rows;
  }
  const auto incomplete = std::ranges::count(specs_, Chemistry::incomplete, &HeatSpec::chemistry);
  if (incomplete > 0) {
    result.facts.emplace_back("incomplete_analyses", static_cast<double>(incomplete));
    result.notes.push_back(
        fmt::format("The analysis leaves a limit open in {} of {} rows. There p_pass is for "
                    "strength alone, and the verdict is doubtful at best.",
                    incomplete, specs_.size()));
  }
  for (const Outcome outcome : {Outcome::pass, Outcome::doubtful, Outcome::fail}) {
    result.facts.emplace_back(
        fmt::format("heats_{}", outcome_names[static_cast<std::size_t>(outcome)]),
        static_cast<double>(std::ranges::count(outcomes_, outcome)));
  }
}

}  // namespace remelt::jobs
