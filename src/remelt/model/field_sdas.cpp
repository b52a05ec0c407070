#include "remelt/model/field_sdas.hpp"

#include <algorithm>
#include <cmath>

#include "remelt/cast/sdas.hpp"

namespace remelt::model {
namespace {

constexpr std::size_t bin_count = 1 << 14;
/// In ln t. The table holds the spacing over the baseline's, which bends very little.
constexpr double table_step = 0.05;
constexpr std::array parts{&SdasEstimate::value, &SdasEstimate::low, &SdasEstimate::high};

}  // namespace

SlownessHistogram::SlownessHistogram(const FreezingField& field)
    : bins(bin_count), least(HUGE_VAL), greatest(-HUGE_VAL), doubt(field.doubt) {
  for (const double slowness : field.slowness) {
    least = std::min(least, slowness);  // both keep the first if the second is NaN
    greatest = std::max(greatest, slowness);
  }
  const double per_bin = greatest > least ? (bin_count - 1) / (greatest - least) : 0;
  double total = 0;
  for (std::size_t i = 0; i < field.slowness.size(); ++i) {
    const double slowness = field.slowness[i];
    const double weight = field.weights.values[i];
    if (!has_value(slowness) || !std::isfinite(weight)) continue;
    Bin& bin = bins[static_cast<std::size_t>((slowness - least) * per_bin)];
    bin.slowness += weight * slowness;
    bin.share += weight;
    total += weight;
  }
  std::erase_if(bins, [](const Bin& bin) { return bin.share == 0; });
  for (Bin& bin : bins) bin = {bin.slowness / bin.share, bin.share / total};
}

FieldSdas::FieldSdas(const SlownessHistogram& field, const SdasModel& model, const MeltSdas& melt)
    : field_(field),
      over_baseline_(static_cast<std::size_t>((field.greatest - field.least) / table_step) + 2) {
  for (std::size_t i = 0; i < over_baseline_.size(); ++i) {
    const double time = std::exp(field.least + (static_cast<double>(i) * table_step));
    over_baseline_[i] = field.doubt.widened(model.predict(melt, time));
    for (const auto part : parts) over_baseline_[i].*part /= 1e6 * cast::baseline_sdas(time);
  }
}

FieldSdas::Local FieldSdas::at(double slowness) const {
  if (!has_value(slowness)) return {};
  const double steps = std::max(0.0, slowness - field_.least) / table_step;
  const std::size_t i = std::min(static_cast<std::size_t>(steps), over_baseline_.size() - 2);
  const double share = steps - static_cast<double>(i);
  Local local{.baseline = 1e6 * cast::baseline_sdas(1) * std::exp(slowness / 3)};
  for (const auto part : parts) {
    const double below = over_baseline_[i].*part;
    local.spacing.*part =
        local.baseline * (below + (share * (over_baseline_[i + 1].*part - below)));
  }
  return local;
}

SdasSummary FieldSdas::summary(double limit_um) const {
  const auto [least, greatest] =
      std::minmax({at(field_.least).spacing.value, at(field_.greatest).spacing.value});
  SdasSummary summary{{0, 0, 0}, 0, least, greatest, {0, 0, 0}};
  for (const auto [slowness, share] : field_.bins) {
    const Local local = at(slowness);
    summary.baseline += share * local.baseline;
    summary.least = std::min(summary.least, local.spacing.value);
    summary.greatest = std::max(summary.greatest, local.spacing.value);
    for (const auto part : parts) {
      summary.mean.*part += share * local.spacing.*part;
      if (local.spacing.*part > limit_um) summary.share_above.*part += share;
    }
  }
  return summary;
}

}  // namespace remelt::model
