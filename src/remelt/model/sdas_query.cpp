#include "remelt/model/sdas_query.hpp"

#include <algorithm>

#include "remelt/cast/sdas.hpp"
#include "remelt/learn/estimate.hpp"

// Every constant here is a prior or a scale, set by judgement; none is a physical property.
namespace remelt::model {

AssessedSection::AssessedSection(const MeltSdas& melt, double freezing_time) {
  using cast::SdasLaw;
  const SdasEstimate laws = melt.at(freezing_time);
  const Composition& alloy = melt.composition();
  law_ = to_log_spacing(laws.value);
  scatter_ = to_log_spacing(laws.high / laws.low) / (2 * learn::interval_deviations);

  // Ti beyond its solubility is hidden from the learners, so that no chance pattern in a few
  // sections can reward it. It widens the interval instead.
  const double titanium =
      melt.law() == SdasLaw::paper ? alloy.ti : std::min(alloy.ti, cast::titanium_solubility);
  extrapolation_ = 10 * std::tanh((alloy.ti - titanium) / 0.3);

  const double slowness = std::log(freezing_time / 30);
  const double correction = to_log_spacing(melt.factor(melt.law()));
  const double restricted = to_log_spacing(melt.factor(SdasLaw::growth_restriction));
  const double coarsened = to_log_spacing(melt.factor(SdasLaw::coarsening));
  coordinates_ = {alloy.si / 0.6, alloy.mg / 0.15, alloy.fe / 0.2,  alloy.cu / 0.3,
                  alloy.mn / 0.3, alloy.zn / 0.5,  titanium / 0.03, slowness / 0.4};
  *std::ranges::copy(coordinates_, features_.begin()).out = melt.growth_restriction();
  // The trends level off, so that none is carried far beyond the sections.
  basis_ = {13,
            8 * std::tanh(slowness / 4),
            0.25 * correction,
            0.3 * (coarsened - restricted),
            3 * std::tanh((titanium - cast::reference_melt.ti) / 0.15),
            8 * std::tanh(alloy.cu / 4)};

  // The laws' interval is centred between their factors, unless an absent Ti stretches it upwards.
  const auto [lowest, highest] = std::ranges::minmax({correction, restricted, coarsened});
  const double baseline = 1e6 * cast::baseline_sdas(freezing_time);
  const double stretch = to_log_spacing(laws.low * laws.high / square(baseline)) - lowest - highest;
  if (stretch > 1e-6) titanium_gap_ = {0, stretch};
}

learn::Query AssessedSection::query() const {
  return {.physics = law_,
          .scale = 10,
          .scatter = scatter_,
          .extrapolation = extrapolation_,
          .features = features_,
          .position = coordinates_,
          .basis = basis_,
          .coordinates = coordinates_,
          .gaps = titanium_gap_};
}

}  // namespace remelt::model
