#include "remelt/model/melt_sdas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/cast/scheil.hpp"
#include "remelt/cast/sdas.hpp"

namespace remelt::model {
namespace {

using cast::SdasLaw;

// The freezing times of the measured laws, about 20 to 0.2 K/s [s].
constexpr double shortest_time = 2;
constexpr double longest_time = 400;

bool lacks(const Melt& melt, std::string_view symbol) {
  return melt.absent[std::ranges::find(elements, symbol, &Element::symbol) - elements.begin()];
}

// The Fe and sludge limits are rules of thumb, seen second-hand.
std::string flags(const Composition& melt, SdasLaw law) {
  constexpr double rounding = 1e-9;  // A melt at a limit is not above it.
  std::string notes;
  if (melt.ti > cast::titanium_solubility) {
    append_note(notes, fmt::format("Ti above {:g} wt% forms coarse particles that do harm: {}",
                                   cast::titanium_solubility,
                                   law == SdasLaw::paper ? "this law rewards it, but do not add it"
                                                         : "the excess is not counted"));
  }
  if (const double critical = (0.075 * melt.si) - 0.05; melt.fe > critical + rounding) {
    append_note(notes,
                fmt::format("Fe is above the critical {:.2f} wt%: its plates cost ductility, "
                            "whatever the SDAS",
                            critical));
  }
  if (const double sludge = melt.fe + (2 * melt.mn) + (3 * melt.cr); sludge > 1.8 + rounding) {
    append_note(notes,
                fmt::format("the sludge factor Fe + 2 Mn + 3 Cr is {:.2f}, above 1.8", sludge));
  }
  return notes;
}

}  // namespace

MeltSdas::MeltSdas(const Melt& melt, SdasLaw law)
    : composition_(melt.composition),
      law_(law),
      excess_(cast::scheil_excess(melt.composition)),
      lacks_magnesium_(lacks(melt, "Mg")) {
  if (lacks(melt, "Ti")) composition_.ti = cast::reference_melt.ti;
  for (std::size_t i = 0; i < factors_.size(); ++i) {
    factors_[i] = sdas_factor(composition_, static_cast<SdasLaw>(i));
  }
  // The paper's law counts only when it is chosen: nothing supports its reward for excess Ti.
  const auto [lowest, highest] = std::ranges::minmax(
      {factor(law), factor(SdasLaw::coarsening), factor(SdasLaw::growth_restriction),
       sdas_factor(melt.composition, SdasLaw::growth_restriction)});
  lowest_factor_ = lowest;
  highest_factor_ = highest;
  const cast::FreezingPath path = cast::scheil_path(composition_);
  liquidus_ = law == SdasLaw::paper ? cast::paper_liquidus : path.liquidus();
  solidus_ = law == SdasLaw::paper ? cast::paper_solidus : path.solidus();
  notes_ = flags(composition_, law);
  if (lacks(melt, "Ti")) {
    append_note(notes_, fmt::format("Ti is not given: {:g} wt% is assumed", composition_.ti));
  }
  append_note(notes_, cast::scheil_note(composition_));
}

SdasEstimate MeltSdas::at(double freezing_time) const {
  // Standard deviations of ln SDAS, by judgement. Laboratories differ by 10 to 20 %. Measured
  // effects of Cu exceed the laws' (Ronto and Roosz), and measured exponents run from 0.28 to 0.35.
  constexpr double between_laboratories = 0.13;
  const double from_copper = 0.03 * composition_.cu;
  const double from_time =
      0.05 * std::log(freezing_time / std::clamp(freezing_time, shortest_time, longest_time));
  const double from_melt = std::hypot(from_copper, between_laboratories * excess_);
  const double reach = std::exp(1.645 * std::hypot(between_laboratories, from_melt, from_time));
  const double baseline = 1e6 * cast::baseline_sdas(freezing_time);
  return {baseline * factor(law_), baseline * lowest_factor_ / reach,
          baseline * highest_factor_ * reach};
}

double MeltSdas::widest_range() const {
  if (!lacks_magnesium_ || law_ == SdasLaw::paper) return freezing_range();
  Composition usual = composition_;
  usual.mg = cast::reference_melt.mg;
  const cast::FreezingPath path = cast::scheil_path(usual);
  return std::max(freezing_range(), path.liquidus() - path.solidus());
}

std::string freezing_time_note(double freezing_time) {
  if (shortest_time <= freezing_time && freezing_time <= longest_time) return {};
  return fmt::format("a freezing time of {:.4g} s is outside the measured {:g} to {:g} s",
                     freezing_time, shortest_time, longest_time);
}

}  // namespace remelt::model
