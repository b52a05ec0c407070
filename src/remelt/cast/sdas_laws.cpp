#include "remelt/cast/sdas_laws.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "remelt/cast/scheil.hpp"
#include "remelt/core/error.hpp"
#include "remelt/core/units.hpp"

namespace remelt::cast {
namespace {

struct Solute {
  double Composition::* content;
  double restriction;  // m (k - 1) [K/wt%]
  double partition;    // k
  double diffusivity;  // in the liquid at 868 K [m2/s]
  bool in_path;        // whether primary_stage follows it
};

// The first four are the paper's Table 2, whose results use 220 for Ti though its m and k give 266.
// Cu and Zn are from published m and k; Mn to Zr are recalled and unverified. The diffusivities of
// Si, Fe, Mg and Cu are from published Arrhenius constants; the others are assumed.
constexpr std::array<Solute, 11> solutes{{
    {&Composition::si, 5.9, 0.11, 2.1e-9, true},
    {&Composition::fe, 2.9, 0.02, 1.8e-9, true},
    {&Composition::mg, 3.0, 0.51, 4.9e-9, true},
    {&Composition::ti, 220, 9, 2e-9, false},
    {&Composition::cu, 2.8, 0.17, 3.8e-9, true},
    {&Composition::zn, 0.9, 0.44, 3e-9, true},
    {&Composition::mn, 0.1, 0.94, 2e-9, true},
    {&Composition::cr, 3.5, 2, 2e-9, false},
    {&Composition::ni, 3.3, 0.007, 2e-9, false},
    {&Composition::v, 30, 4, 2e-9, false},
    {&Composition::zr, 6.8, 2.5, 2e-9, false},
}};
constexpr std::size_t paper_solutes = 4;

// Peritectic elements restrict growth only as far as they dissolve. The limits other than Ti's are
// those of the binary peritectics, recalled and unverified [wt%].
Composition dissolved(Composition melt) {
  melt.ti = std::min(melt.ti, titanium_solubility);
  melt.v = std::min(melt.v, 0.1);
  melt.zr = std::min(melt.zr, 0.11);
  melt.cr = std::min(melt.cr, 0.4);
  return melt;
}

/// d(SDAS^3)/dt = 5.5^3 Gamma / sum m (k - 1) c / D, after Kurz and Fisher [m3/s].
double coarsening_rate(const Composition& melt, const LiquidState& state) {
  constexpr double gibbs_thomson = 1.96e-7;  // [K m], recalled and unverified
  double drag = 0;
  for (const Solute& solute : solutes) {
    double content = state.liquid.*solute.content;
    if (!solute.in_path && content > 0) {
      content =
          melt.*solute.content * std::pow(1 - state.point.solid_fraction, solute.partition - 1);
    }
    drag += solute.restriction * content / solute.diffusivity;
  }
  return cube(5.5) * gibbs_thomson / drag;
}

}  // namespace

SdasLaw sdas_law_named(std::string_view name) {
  const auto* const found = std::ranges::find(sdas_law_names, name);
  if (found == sdas_law_names.end()) {
    throw InputError(
        fmt::format("there is no law '{}': choose from {}", name, fmt::join(sdas_law_names, ", ")));
  }
  return static_cast<SdasLaw>(found - sdas_law_names.begin());
}

double growth_restriction(const Composition& melt, SdasLaw law) {
  const bool published = law == SdasLaw::paper;
  const Composition counted = published ? melt : dissolved(melt);
  double sum = 0;
  for (std::size_t i = 0; i < (published ? paper_solutes : solutes.size()); ++i) {
    sum += solutes[i].restriction * counted.*solutes[i].content;
  }
  return sum;
}

double time_share(const FreezingPath& path, const FreezingPoint& point) {
  constexpr double latent_kelvins = 4e5 / 1140;  // L / cp of A356, recalled and unverified [K]
  return (path.liquidus() - point.temperature + (latent_kelvins * point.solid_fraction)) /
         (path.liquidus() - path.solidus() + latent_kelvins);
}

// Arms coarsen until the eutectic fills the space between them.
double coarsened_sdas(const Composition& melt, double freezing_time) {
  constexpr double least_share =
      0.05;  // Even a eutectic melt grows some dendrites, by undercooling.
  const Composition counted = dissolved(melt);
  const FreezingPath path = scheil_path(melt);
  const std::vector<LiquidState> stage = primary_stage(counted);
  double share = 0;
  double rate = coarsening_rate(counted, stage.front());
  double growth = 0;
  for (const LiquidState& state : stage) {
    const double next_share = time_share(path, state.point);
    const double next_rate = coarsening_rate(counted, state);
    growth += (next_share - share) * (rate + next_rate) / 2;
    share = next_share;
    rate = next_rate;
  }
  return std::cbrt((growth + (std::max(0.0, least_share - share) * rate)) * freezing_time);
}

double sdas_factor(const Composition& melt, SdasLaw law) {
  if (law != SdasLaw::coarsening) {
    return std::cbrt(growth_restriction(reference_melt, law) / growth_restriction(melt, law));
  }
  static const double reference = coarsened_sdas(reference_melt, 1);
  return coarsened_sdas(melt, 1) / reference;
}

}  // namespace remelt::cast
