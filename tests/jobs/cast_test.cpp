#include "remelt/jobs/cast.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "jobs/support.hpp"

namespace remelt::jobs {
namespace {

using testing::HasSubstr;

const std::string ball = R"([[part]]
sphere = { centre_mm = [0, 0, 0], diameter_mm = 20 }
)";
const std::string probe = "[[probe]]\nname = 'centre'\nat_mm = [0, 0, 0]\n";

model::CastCase case_of(double h, const std::string& rest = ball + probe,
                        const std::string& mould = "material = 'H13'") {
  return model::parse_cast_case(
      fmt::format(
          "cell_mm = 2\n[melt]\nSi = 7\nMg = 0.35\npour_C = 720\n[mould]\n{}\nwall_mm = 20\n"
          "h_W_m2K = {}\n{}",
          mould, h, rest),
      "c.toml");
}

const std::vector<double>& values(const Result& result, std::string_view key,
                                  std::string_view column) {
  return std::ranges::find(result.sections, key, &Section::key)->table.numbers(column)->values;
}

/// A simulated thermocouple: late on the logger's clock, slow to warm, noisy, and undercooled.
io::Records logged(const Result& truth, double slower = 1) {
  const std::vector<double>& times = values(truth, "cooling_curves", "time_s");
  const std::vector<double>& celsius = values(truth, "cooling_curves", "centre_C");
  std::mt19937 random(1);
  std::normal_distribution noise(0.0, 0.3);
  std::string file = "Time [ms],T1 [C]\n";
  for (std::size_t i = 0; i < times.size(); ++i) {
    const double lag = (celsius[i] - 20) * std::exp(-times[i] / 0.15);
    const double dip = 4 * std::exp(-square((celsius[i] - 612) / 3));
    file += fmt::format("{:.1f},{:.2f}\n", 1e3 * slower * (times[i] + 30),
                        celsius[i] - lag - dip + noise(random));
  }
  return io::parsed(file);
}

TEST(Cast, WithoutProbesTheRowsAreTheSeparatePools) {
  const Result result = cast_part(case_of(2000, ball + R"([[part]]
sphere = { centre_mm = [40, 0, 0], diameter_mm = 16 }
[[part]]
cylinder = { from_mm = [0, 0, 0], to_mm = [40, 0, 0], diameter_mm = 6 }
)"));
  ASSERT_EQ(result.rows.rows(), 2U);
  EXPECT_NEAR(number(result, "x_mm", 0), 0, 3.1);
  EXPECT_NEAR(number(result, "x_mm", 1), 40, 3.1);
  EXPECT_GT(number(result, "sdas_um", 0), number(result, "sdas_um", 1));
}

TEST(Cast, AChillAndAHeldMouldHastenFreezing) {
  const auto seconds = [](const model::CastCase& given) {
    return number(cast_part(given), "solidification_s", 0);
  };
  const double plain = seconds(case_of(2000));
  EXPECT_LT(seconds(case_of(2000, ball + probe, "material = 'H13'\nheld = true")), 0.9 * plain);
  EXPECT_LT(seconds(case_of(2000, ball + probe + R"([[chill]]
box = { from_mm = [-15, -15, -20], to_mm = [15, 15, 0] })")),
            0.8 * plain);
}

TEST(Cast, FitRecoversAKnownCoefficient) {
  const Result truth = cast_part(case_of(900));
  for (const double guess : {200.0, 5000.0}) {
    const Result fitted = cast_part(case_of(guess), {logged(truth)});
    EXPECT_NEAR(values(fitted, "fit", "h_W_m2K")[0], 900, 20);
    EXPECT_NEAR(values(fitted, "fit", "clock_offset_s")[0], 30, 0.3);
    EXPECT_LE(values(fitted, "fit", "solves")[0], 6);
    EXPECT_NEAR(number(fitted, "solidification_s", 0) / number(truth, "solidification_s", 0), 1,
                0.02);
  }
}

TEST(Cast, FitSaysWhenItCannotAnswer) {
  const auto refusal = [](const model::CastCase& given, const io::Records& curve) {
    return io::error_of([&] { static_cast<void>(cast_part(given, {curve})); });
  };
  EXPECT_THAT(refusal(case_of(900), logged(cast_part(case_of(900)), 0.02)), HasSubstr("no h from"));
  const model::CastCase in_sand = case_of(30000, ball + probe, "material = 'sand'");
  EXPECT_THAT(refusal(in_sand, logged(cast_part(in_sand))), HasSubstr("cannot determine h"));
  EXPECT_THAT(refusal(case_of(900), io::parsed("time_s,T_C\n0,700\n9,600\n")),
              HasSubstr("cannot determine h"));
}

TEST(Cast, TheExamplesAreAccepted) {
  EXPECT_EQ(example_case("stepped_cylinders").probe_names.size(), 5U);
  EXPECT_EQ(example_case("wheel").casting.bodies.size(), 4U);
}

}  // namespace
}  // namespace remelt::jobs
