#include "remelt/plan/specification.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace remelt::plan {
namespace {

using testing::ElementsAre;

TEST(Alloy, LimitsTheElementsThatItDoesNotName) {
  const Alloy alloy{.limits = {{"Mn+Cr", {"Mn", "Cr"}, 0.12, 0.5}},
                    .others_each = {.max = 0.05},
                    .others_total = {.name = "others total", .max = 0.15}};
  const std::vector<ContentLimit> limits = alloy.limits_on({"Al", "Mn", "Ni", "Pb"});
  ASSERT_EQ(limits.size(), 4);
  EXPECT_THAT(limits[1].elements, ElementsAre("Ni"));
  EXPECT_EQ(limits[2].max, 0.05);
  EXPECT_THAT(limits[3].elements, ElementsAre("Ni", "Pb"));
  EXPECT_EQ(limits[3].max, 0.15);
}

}  // namespace
}  // namespace remelt::plan
