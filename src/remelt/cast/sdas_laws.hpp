#pragma once

#include <array>
#include <string_view>

#include "remelt/cast/freezing_path.hpp"
#include "remelt/core/composition.hpp"
#include "remelt/core/units.hpp"

/// How chemistry moves the dendrite arm spacing. Every law goes as the cube root of the freezing
/// time, so each is one factor on the baseline of sdas.hpp.
namespace remelt::cast {

enum class SdasLaw : unsigned char { growth_restriction, coarsening, paper };
inline constexpr std::array<std::string_view, 3> sdas_law_names{"growth-restriction", "coarsening",
                                                                "paper"};

[[nodiscard]] constexpr std::string_view name_of(SdasLaw law) {
  return sdas_law_names[static_cast<std::size_t>(law)];
}
/// Throws InputError for any other name.
[[nodiscard]] SdasLaw sdas_law_named(std::string_view name);

/// The melt for which the baseline holds. The paper's Figure 7 follows from 0.10 Ti, though its
/// text says under 0.01.
inline constexpr Composition reference_melt{.mg = 0.35, .si = 7, .fe = 0.35, .ti = 0.10};

/// Beyond this, Ti forms (Al,Si)3Ti and refines no further (the paper's section 4.2) [wt%].
inline constexpr double titanium_solubility = 0.10;

/// The paper takes every melt to freeze over this range [K].
inline constexpr double paper_liquidus = to_kelvin(613);
inline constexpr double paper_solidus = to_kelvin(565);
inline constexpr double paper_freezing_range = paper_liquidus - paper_solidus;

/// Q = sum m (k - 1) c [K]. The paper's counts Si, Fe, Mg and all Ti. The other laws count every
/// element, but only the Ti that dissolves.
[[nodiscard]] double growth_restriction(const Composition& melt, SdasLaw law);

/// The spacing over the baseline's at the same freezing time. The coarsening law needs a melt that
/// scheil_path accepts.
[[nodiscard]] double sdas_factor(const Composition& melt, SdasLaw law);

/// The coarsening law before it is anchored: the spacing after this freezing time [s] in m.
[[nodiscard]] double coarsened_sdas(const Composition& melt, double freezing_time);

/// The share of the freezing time that has passed at this point of the path, if heat leaves at a
/// steady rate. It converts between definitions of the cooling rate.
[[nodiscard]] double time_share(const FreezingPath& path, const FreezingPoint& point);

}  // namespace remelt::cast
