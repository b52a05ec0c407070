#include "remelt/plan/charge_pricing.hpp"

#include <gmock/gmock.h>

namespace remelt::plan {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

auto is_near(const std::vector<double>& expected) { return Pointwise(DoubleNear(1e-9), expected); }

TEST(BlendPricing, FillsFromTheCheapestLot) {
  const auto [blend, slopes] =
      BlendPricing{.costs = {3, 1, 2}, .lower = {0.1, 0, 0}, .upper = {1, 0.5, 1}}.solve();
  EXPECT_THAT(blend, is_near({0.1, 0.5, 0.4}));
  EXPECT_THAT(slopes, is_near({1, -1, 0}));
}

TEST(BlendPricing, MixesLotsOfOnePriceInverselyToTheirVariance) {
  const std::vector<double> variances{1, 3};
  const BlendPricing pricing{
      .costs = {1, 1}, .spreads = {{2, &variances, 1}}, .lower = {0, 0}, .upper = {1, 1}};
  EXPECT_THAT(pricing.solve().blend, is_near({0.75, 0.25}));
}

TEST(BlendPricing, AddsToAHeelOnlyWhatPays) {
  BlendPricing pricing{
      .costs = {-1, 2, 0}, .lower = {0, 0, 1}, .upper = {0.3, 5, 1}, .most_total = 5};
  EXPECT_THAT(pricing.solve().blend, is_near({0.3, 0, 1}));
  pricing.most_total = 1.2;
  EXPECT_THAT(pricing.solve().blend, is_near({0.2, 0, 1}));
}

}  // namespace
}  // namespace remelt::plan
