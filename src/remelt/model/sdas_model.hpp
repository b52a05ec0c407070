#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/learn/boosted_trees.hpp"
#include "remelt/learn/hybrid.hpp"
#include "remelt/model/hall_petch.hpp"
#include "remelt/model/melt_sdas.hpp"

namespace remelt::model {

/// Raise it when the laws or what the learners see of a section change.
inline constexpr int sdas_equations_version = 1;

/// A polished section of a casting, and any tensile test beside it.
struct MeasuredSection {
  std::string group;  ///< sections of one group are held out together
  Melt melt;
  double freezing_time = no_value;  ///< [s]
  double sdas_um = no_value;
  std::array<double, 2> strengths{no_value, no_value};  ///< Rp0.2 and Rm [MPa]
};

/// The chemistry of the sections that have a tensile test.
class TestedAlloys {
 public:
  explicit TestedAlloys(const std::vector<MeasuredSection>& sections);

  /// Why their strengths say nothing of this melt; empty if it is like them.
  [[nodiscard]] std::string objection(const Composition& melt) const;

 private:
  /// By element [wt%]; no_value for one that no section states.
  std::array<double, elements.size()> least_{};
  std::array<double, elements.size()> greatest_{};
};

/// A law, and any correction of it that was learned.
struct SdasModel {
  std::string name = "built-in laws";
  cast::SdasLaw law = cast::SdasLaw::growth_restriction;
  std::string notice;  ///< for every result from this model; usually empty

  /// The SDAS paper's trees, from surrogate_features to SDAS / baseline - 1. They go with the
  /// paper's law, which answers outside its Table 1 and these freezing times [s].
  std::optional<learn::BoostedTrees> surrogate;
  std::array<double, 2> surrogate_times{cast::paper_freezing_range / 20.9,
                                        cast::paper_freezing_range / 4.1};

  std::vector<MeasuredSection> sections;
  std::optional<learn::Hybrid> learned;  ///< from those sections
  learn::Method method = learn::Method::physics;
  std::array<std::optional<HallPetch>, 2> strengths;  ///< for Rp0.2 and Rm
  TestedAlloys tested{std::vector<MeasuredSection>{}};

  /// Of a melt made with this model's law. Thread-safe.
  [[nodiscard]] SdasEstimate predict(const MeltSdas& melt, double freezing_time) const;
  /// Rp0.2 and Rm with their 90 % intervals [MPa]; no_value where there is no relation, or far from
  /// its tests. Rm is never the lower. They hold only for a melt like the tested ones.
  [[nodiscard]] std::array<SdasEstimate, 2> strength(const SdasEstimate& spacing) const;
};

/// The freezing time [s], the paper's Q [K], then Si, Fe, Mg and Ti [wt%].
[[nodiscard]] std::array<double, 6> surrogate_features(const Composition& melt,
                                                       double freezing_time);

/// The paper's law with these trees and their notice. times are the shortest and the longest
/// freezing time that they were trained on [s].
[[nodiscard]] SdasModel surrogate_model(learn::BoostedTrees trees, std::array<double, 2> times);

/// The cross-validation of a law's corrections on at least one section.
[[nodiscard]] learn::Trial run_trial(const std::vector<MeasuredSection>& sections,
                                     cast::SdasLaw law, const Control& control = {});

/// For Rp0.2 or Rm, from the sections that have it. A row that is given twice counts once.
[[nodiscard]] HallPetchFit fit_hall_petch(const std::vector<MeasuredSection>& sections,
                                          std::size_t strength);

/// From the trial of these sections, which chooses the method and scales the intervals.
[[nodiscard]] SdasModel train(std::vector<MeasuredSection> sections, cast::SdasLaw law,
                              const learn::Trial& trial, const Control& control = {});

}  // namespace remelt::model
