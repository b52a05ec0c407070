#pragma once

#include <string>
#include <utility>
#include <vector>

#include "remelt/cast/freezing_path.hpp"
#include "remelt/core/composition.hpp"

namespace remelt::cast {

/// The liquid between the dendrites.
struct LiquidState {
  FreezingPoint point;
  Composition liquid;  ///< [wt%]; the elements that the model leaves out stay as in the melt
};

/// The Scheil-Gulliver path of an Al-Si melt with Mg, Fe, Cu, Mn and Zn, from where aluminium
/// starts to freeze. Solid fractions are by moles, which is close to by volume. Throws InputError
/// if scheil_refusal has a reason.
[[nodiscard]] FreezingPath scheil_path(const Composition& melt);

/// The same path from the liquidus to the eutectic, both included, with its liquid. A melt at or
/// beyond the eutectic has one state.
[[nodiscard]] std::vector<LiquidState> primary_stage(const Composition& melt);

/// The least and the most of an element that the model accepts [wt%].
[[nodiscard]] std::pair<double, double> accepted_content(const Element& element);

/// Why a melt is no Al-Si casting alloy that the model can follow; empty if it is one.
[[nodiscard]] std::string scheil_refusal(const Composition& melt);

/// What of a melt lies outside the range in which the model was checked; empty if nothing does.
[[nodiscard]] std::string scheil_note(const Composition& melt);

/// How far the melt's worst element lies on the way from that range to a refusal, from 0 to 1.
/// Ti does not count: its excess leaves the melt as particles.
[[nodiscard]] double scheil_excess(const Composition& melt);

/// A path through a user's points, in any order. Its eutectic is where it steepens most, or else
/// at 40 % solid. Throws InputError unless the solid fraction rises from 0 to 1 on cooling.
[[nodiscard]] FreezingPath path_through(std::vector<FreezingPoint> points);

}  // namespace remelt::cast
