#include "remelt/model/sdas_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "remelt/cast/sdas.hpp"
#include "remelt/learn/blob.hpp"
#include "remelt/learn/choice.hpp"
#include "remelt/learn/folds.hpp"
#include "remelt/model/sdas_query.hpp"

namespace remelt::model {
namespace {

/// With room for a value that was rounded to four digits.
bool within(double value, double low, double high) {
  return 0.999 * low <= value && value <= 1.001 * high;
}

/// The paper's Table 1.
bool in_design(const Composition& melt) {
  return within(melt.si, 6.5, 7.5) && within(melt.fe, 0.1, 0.6) && within(melt.mg, 0.25, 0.45) &&
         within(melt.ti, 0.1, 0.5);
}

std::vector<std::size_t> group_numbers(const std::vector<MeasuredSection>& sections) {
  std::vector<std::string_view> names(sections.size());
  std::ranges::transform(sections, names.begin(), &MeasuredSection::group);
  return learn::numbered(names);
}

/// How far a melt may lie outside the tested ones [wt%]. By judgement: about what moves a strength
/// of AlSi7Mg-T6 by 10 MPa.
constexpr Composition strength_margins{.mg = 0.04, .si = 1, .fe = 0.1, .cu = 0.3};

}  // namespace

TestedAlloys::TestedAlloys(const std::vector<MeasuredSection>& sections) {
  least_.fill(no_value);
  greatest_.fill(no_value);
  for (const MeasuredSection& section : sections) {
    if (std::ranges::none_of(section.strengths, has_value)) continue;
    for (std::size_t i = 0; i < elements.size(); ++i) {
      // Cu that is not stated is a trace, whereas Mg and Fe are unknown.
      if (section.melt.absent[i] && elements[i].content != &Composition::cu) continue;
      const double content = section.melt.composition.*elements[i].content;
      least_[i] = std::fmin(least_[i], content);
      greatest_[i] = std::fmax(greatest_[i], content);
    }
  }
}

std::string TestedAlloys::objection(const Composition& melt) const {
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const double margin = strength_margins.*elements[i].content;
    const double content = melt.*elements[i].content;
    const double excess = std::max(least_[i] - content, content - greatest_[i]);
    if (margin > 0 && excess > 1.001 * margin) {
      return fmt::format("no strength is given: the tensile tests had {:g} to {:g} wt% {}",
                         least_[i], greatest_[i], elements[i].symbol);
    }
  }
  return {};
}

SdasEstimate SdasModel::predict(const MeltSdas& melt, double freezing_time) const {
  if (learned) {
    const AssessedSection section(melt, freezing_time);
    const learn::Estimate found = learned->predict(section.query(), method);
    learn::require_intact(!(std::abs(found.value) + found.below + found.above > 3e4), "learned");
    return {from_log_spacing(found.value),
            from_log_spacing(found.value - (learn::interval_deviations * found.below)),
            from_log_spacing(found.value + (learn::interval_deviations * found.above))};
  }
  const SdasEstimate laws = melt.at(freezing_time);
  if (!surrogate || !in_design(melt.composition()) ||
      !within(freezing_time, surrogate_times[0], surrogate_times[1])) {
    return laws;
  }
  const double residual = surrogate->predict(surrogate_features(melt.composition(), freezing_time));
  learn::require_intact(residual > -1 && residual < 100, "surrogate");
  const double value = 1e6 * cast::baseline_sdas(freezing_time) * (1 + residual);
  return {value, laws.low * value / laws.value, laws.high * value / laws.value};
}

std::array<SdasEstimate, 2> SdasModel::strength(const SdasEstimate& spacing) const {
  std::array<SdasEstimate, 2> found;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::optional<HallPetch>& relation = strengths[i];
    if (!relation) continue;
    const double value = relation->at(spacing.value);
    // The scatter about the relation, and the spacing's own interval, in quadrature.
    const auto reach = [&](double sdas) {
      const double shift = relation->base + (relation->slope / std::sqrt(sdas)) - value;
      return std::sqrt(square(relation->reach) + square(shift));
    };
    found[i] = {value, value - reach(spacing.high), value + reach(spacing.low)};
  }
  // Where the two lines cross, the lower one is the safe side.
  for (const auto part : {&SdasEstimate::value, &SdasEstimate::low}) {
    if (found[0].*part > found[1].*part) found[0].*part = found[1].*part;
  }
  return found;
}

std::array<double, 6> surrogate_features(const Composition& melt, double freezing_time) {
  return {freezing_time, cast::growth_restriction(melt, cast::SdasLaw::paper),
          melt.si,       melt.fe,
          melt.mg,       melt.ti};
}

SdasModel surrogate_model(learn::BoostedTrees trees, std::array<double, 2> times) {
  return {
      .law = cast::SdasLaw::paper,
      .notice = fmt::format(
          "This model was trained on simulated values of the paper's law, which rewards excess "
          "Ti, and on no measurement. Outside Si 6.5 to 7.5, Fe 0.1 to 0.6, Mg 0.25 to 0.45 and "
          "Ti 0.1 to 0.5 wt%, or freezing times of {:.3g} to {:.3g} s, that law answers itself.",
          times[0], times[1]),
      .surrogate = std::move(trees),
      .surrogate_times = times};
}

learn::Trial run_trial(const std::vector<MeasuredSection>& sections, cast::SdasLaw law,
                       const Control& control) {
  std::vector<AssessedSection> assessed(sections.size());
  parallel_for(
      sections.size(),
      [&](std::size_t i) {
        assessed[i] = AssessedSection(MeltSdas(sections[i].melt, law), sections[i].freezing_time);
      },
      control, "Solving the freezing paths");
  learn::Dataset data{.groups = group_numbers(sections),
                      .position_floors = std::vector<double>(AssessedSection::width, 1),
                      .layout = AssessedSection::layout};
  std::vector<learn::Query> queries;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    queries.push_back(assessed[i].query());
    data.targets.push_back(to_log_spacing(sections[i].sdas_um));
  }
  data.set_queries(queries);
  return learn::Trial::run(std::move(data), control);
}

HallPetchFit fit_hall_petch(const std::vector<MeasuredSection>& sections, std::size_t strength) {
  const std::vector<std::size_t> groups = group_numbers(sections);
  std::set<std::tuple<std::size_t, double, double>> distinct;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const double measured = sections[i].strengths[strength];
    if (has_value(measured)) distinct.emplace(groups[i], sections[i].sdas_um, measured);
  }
  std::vector<SpacedStrength> tests;
  tests.reserve(distinct.size());
  for (const auto& [group, sdas, measured] : distinct) tests.push_back({sdas, measured, group});
  return fit_hall_petch(tests);
}

SdasModel train(std::vector<MeasuredSection> sections, cast::SdasLaw law, const learn::Trial& trial,
                const Control& control) {
  SdasModel model{.law = law,
                  .sections = std::move(sections),
                  .learned = learn::Hybrid::fit(trial, control),
                  .method = learn::choose_default({&trial, 1}).method};
  model.tested = TestedAlloys(model.sections);
  for (std::size_t strength = 0; strength < model.strengths.size(); ++strength) {
    const HallPetchFit fit = fit_hall_petch(model.sections, strength);
    if (fit.is_sound()) model.strengths[strength] = fit.relation;
  }
  return model;
}

}  // namespace remelt::model
