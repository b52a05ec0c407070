#include <gmock/gmock.h>

#include <cmath>
#include <cstdio>
#include <random>

#include "remelt/cast/scheil.hpp"
#include "remelt/core/piecewise_linear.hpp"
#include "remelt/model/melt_sdas.hpp"

namespace remelt::model {
namespace {

using cast::SdasLaw;
using testing::HasSubstr;

Melt with_titanium(double content) {
  Melt melt{cast::reference_melt};
  melt.composition.ti = content;
  return melt;
}

TEST(SdasLaws, ThePapersGivesItsFigure7) {
  const auto spacing = [](double titanium) {
    const MeltSdas melt(with_titanium(titanium), SdasLaw::paper);
    return melt.at(melt.freezing_range() / 4.1).value;
  };
  EXPECT_NEAR(spacing(0.1), 18.0, 0.05);
  EXPECT_NEAR(spacing(0.5), 13.5, 0.06);
  EXPECT_NEAR(cast::growth_restriction(cast::reference_melt, SdasLaw::paper), 65.365, 1e-9);
}

TEST(MeltSdas, WidensBeyondTheCheckedRange) {
  const auto reach = [](double nickel) {
    Melt melt{cast::reference_melt};
    melt.composition.ni = nickel;
    const MeltSdas laws(melt, SdasLaw::growth_restriction);
    const SdasEstimate spacing = laws.at(30);
    const double between_laws =
        std::log(laws.factor(SdasLaw::coarsening) / laws.factor(SdasLaw::growth_restriction));
    return (std::log(spacing.high / spacing.low) - std::abs(between_laws)) / (2 * 1.645);
  };
  EXPECT_NEAR(reach(0.3), 0.13, 1e-9);
  EXPECT_NEAR(reach(3), 0.13 * std::sqrt(2.0), 1e-9);
}

TEST(SdasLaws, OnlyThePapersRewardsExcessTitanium) {
  for (const SdasLaw law : {SdasLaw::growth_restriction, SdasLaw::coarsening}) {
    const MeltSdas excess(with_titanium(0.5), law);
    EXPECT_NEAR(excess.factor(law), 1, 1e-12);
    EXPECT_THAT(excess.notes(), HasSubstr("do harm"));
    EXPECT_GT(MeltSdas(with_titanium(0), law).factor(law), 1);
  }
}

/// The mean rate from the liquidus to this point, after a freezing time of 1 s [K/s].
double rate_to(const cast::FreezingPath& path, const cast::FreezingPoint& point) {
  return (path.liquidus() - point.temperature) / cast::time_share(path, point);
}

cast::FreezingPoint at_solid_fraction(const cast::FreezingPath& path, double fraction) {
  PiecewiseLinear temperature;
  for (const cast::FreezingPoint& point : path.points) {
    temperature.points.push_back({point.solid_fraction, point.temperature});
  }
  return {temperature(fraction), fraction};
}

// Kamado et al. measured 34.8 R^-0.350, with R from the liquidus to 40 % solid. Wang et al.
// measured 38.76 R^-0.276 in A357, and do not say which rate they mean.
TEST(SdasLaws, TheDefaultIsWithinAFifthOfKamadosMeasurements) {
  const MeltSdas melt({cast::reference_melt}, SdasLaw::growth_restriction);
  const cast::FreezingPath path = cast::scheil_path(cast::reference_melt);
  for (const double rate : {0.2, 1.0, 5.0, 20.0}) {
    const double time = rate_to(path, at_solid_fraction(path, 0.4)) / rate;
    const SdasEstimate ours = melt.at(time);
    const double kamado = 34.8 * std::pow(rate, -0.35);
    std::printf("%g K/s, %.1f s: %.1f (%.1f to %.1f) um; Kamado %.1f; Wang %.1f\n", rate, time,
                ours.value, ours.low, ours.high, kamado, 38.76 * std::pow(rate, -0.276));
    EXPECT_NEAR(ours.value / kamado, 1, 0.2);
    EXPECT_TRUE(ours.low < kamado && kamado < ours.high);
  }
}

TEST(SdasLaws, CoarseningWithNothingFittedIsNearTheMeasuredLaws) {
  const cast::FreezingPath path = cast::scheil_path(cast::reference_melt);
  const double at_one_kelvin_a_second =
      1e6 * cast::coarsened_sdas(cast::reference_melt, rate_to(path, path.eutectic));
  EXPECT_THAT(at_one_kelvin_a_second, testing::AllOf(testing::Gt(33), testing::Lt(39)));
}

TEST(MeltSdas, TheIntervalHoldsBothOfOurLaws) {
  std::mt19937 engine(1);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(engine);
  };
  for (int trial = 0; trial < 500; ++trial) {
    const Melt melt{{between(0, 0.7), between(4, 12), between(0, 1), between(0, 0.5), between(0, 4),
                     between(0, 0.1), between(0, 1), between(0, 0.5)}};
    const double time = std::exp(between(-2, 8));
    const SdasEstimate usual = MeltSdas(melt, SdasLaw::growth_restriction).at(time);
    const double other = MeltSdas(melt, SdasLaw::coarsening).at(time).value;
    ASSERT_GT(usual.low, 0);
    ASSERT_LT(usual.low, 0.85 * std::min(usual.value, other));
    ASSERT_GT(usual.high, 1.15 * std::max(usual.value, other));
  }
}

TEST(MeltSdas, FlagsIronAndSludge) {
  EXPECT_EQ(MeltSdas({cast::reference_melt}, SdasLaw::growth_restriction).notes(), "");
  EXPECT_EQ(
      MeltSdas({{.si = 6, .fe = 0.4, .mn = 0.55, .cr = 0.1}}, SdasLaw::growth_restriction).notes(),
      "");
  const MeltSdas scrap({{.si = 7, .fe = 0.8, .mn = 0.4, .cr = 0.1}}, SdasLaw::growth_restriction);
  EXPECT_THAT(scrap.notes(), testing::AllOf(HasSubstr("critical 0.4"), HasSubstr("is 1.90")));
}

}  // namespace
}  // namespace remelt::model
