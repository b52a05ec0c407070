#include "remelt/jobs/cast.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <random>

#include "jobs/support.hpp"

namespace remelt::jobs {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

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

Result cast_of(const std::string& melt, const std::string& rest = ball + probe, double cell = 2) {
  return cast_part(model::parse_cast_case(
      fmt::format("cell_mm = {}\n[melt]\npour_C = 720\n{}\n{}", cell, melt, rest), "c.toml"));
}

TEST(Cast, SdasIsCorrectedForTheMelt) {
  const auto factor = [](const Result& result) {
    return number(result, "sdas_um", 0) / number(result, "sdas_baseline_um", 0);
  };
  const std::string melt = "Si = 7\nMg = 0.35\nFe = 0.35\n";
  const Result unstated = cast_of(melt);
  const Result without = cast_of(melt + "Ti = 0");
  EXPECT_NEAR(factor(unstated), 1, 1e-9);
  EXPECT_NEAR(factor(without), std::cbrt(65.365 / 43.365), 1e-6);  // Q with and without 0.1 Ti
  EXPECT_THAT(unstated.notes, Contains(HasSubstr("Ti is not given")));
  EXPECT_THAT(unstated.notes, Contains("Not in [melt], so taken as 0: Mn, Cu, Cr, Zn, Ni, V, Zr."));
  EXPECT_LT(number(unstated, "sdas_low", 0), number(unstated, "sdas_um", 0));
  EXPECT_GT(number(unstated, "sdas_high", 0), number(without, "sdas_um", 0));
  EXPECT_THAT(cast_of(melt + "Ti = 0.3").notes, Contains(HasSubstr("do harm")));

  const Result other = cast_of("Cu = 10\nproperties.solid_fraction = [[548, 1], [635, 0]]");
  EXPECT_EQ(factor(other), 1);
  EXPECT_FALSE(has_value(number(other, "sdas_low", 0)));
  EXPECT_THAT(other.notes, Contains(HasSubstr("only the baseline")));
}

// Each case that states a value lies at the end of the range allowed for the one that does not.
TEST(Cast, TheIntervalAllowsForWhatWasAssumed) {
  const auto solved = [](const std::string& mould) {
    model::CastCase given = model::parse_cast_case(
        "cell_mm = 2.5\n[melt]\nSi = 7\nMg = 0.35\nTi = 0.1\npour_C = 720\n[mould]\nwall_mm = "
        "30\n" +
            mould + ball + probe,
        "c.toml");
    return cast_part(std::move(given), {});
  };
  const auto reach = [](const Result& result, std::string_view end) {
    return std::log(number(result, end, 0) / number(result, "sdas_um", 0));
  };
  const std::string steel = "material = 'H13'\n";
  const std::string warm = "initial_C = 250\n";
  const std::string h = "h_W_m2K = [[500, 700], [600, 2200]]\n";
  const Result stated = solved(steel + warm + h);
  EXPECT_THAT(stated.notes, Not(Contains(HasSubstr("What was assumed"))));
  const std::vector<std::array<std::string, 3>> cases{
      {steel + warm, steel + warm + "h_W_m2K = [[500, 350], [600, 1100]]\n", "sdas_high"},
      {steel + warm, steel + warm + "h_W_m2K = [[500, 1400], [600, 4400]]\n", "sdas_low"},
      {steel + h, steel + h + "initial_C = 350\n", "sdas_high"},
      {"", "material = 'sand'\n", "sdas_high"}};
  for (const auto& [guessed, real, end] : cases) {
    const Result guess = solved(guessed);
    EXPECT_EQ(number(guess, "sdas_um", 0), number(stated, "sdas_um", 0));
    const double allowed = std::sqrt(square(reach(guess, end)) - square(reach(stated, end)));
    const double shift = std::log(number(solved(real), "sdas_um", 0) / number(guess, "sdas_um", 0));
    std::printf("allowed %.3f for a shift of %.3f\n", allowed, shift);
    EXPECT_THAT(allowed / std::abs(shift), testing::AllOf(testing::Gt(0.85), testing::Lt(1.5)));
  }
}

TEST(Cast, AWallFarThinnerThanACellFreezesOnTime) {
  const auto seconds = [](double cell) {
    const std::string plate = "[[part]]\nbox = { from_mm = [0, 0, 0], to_mm = [40, 40, 2] }";
    return number(cast_of("Si = 7", plate, cell), "solidus_time_s", 0);
  };
  EXPECT_NEAR(seconds(10) / seconds(1), 1, 0.15);
  EXPECT_THAT(io::error_of([&] { seconds(40); }), HasSubstr("too coarse"));
}

TEST(Cast, TheChosenCellIsFineOnlyWhereThatIsCheapAndUseful) {
  const auto cell_mm = [](double width, double thickness) {
    const std::string plate = fmt::format(
        "[melt]\nSi = 7\npour_C = 720\n[[part]]\nbox = {{ from_mm = [0, 0, 0], to_mm = [{0}, {0}, "
        "{1}] }}",
        width, thickness);
    return 1e3 * model::parse_cast_case(plate, "c.toml").cell;
  };
  EXPECT_NEAR(cell_mm(40, 8), 1, 1e-9);
  EXPECT_NEAR(cell_mm(500, 8), 2, 1e-9);
  EXPECT_NEAR(cell_mm(6, 0.5), 0.25, 1e-9);
}

TEST(Cast, ACutLeavesMouldInThePart) {
  const Result hollow =
      cast_of("Si = 7",
              ball + "[[part]]\ncut = true\nsphere = { centre_mm = [0, 0, 0], diameter_mm = 10 }");
  EXPECT_NEAR(values(hollow, "summary", "volume_cm3")[0], 0.5236 * (8 - 1), 0.02);
}

TEST(Cast, NamesAChillThatMissesTheMetal) {
  const auto notes = [](int from) {
    return cast_of(
               "Si = 7",
               ball + fmt::format("[[chill]]\nbox = {{ from_mm = [{}, 0, 0], to_mm = [{}, 4, 4] }}",
                                  from, from + 4))
        .notes;
  };
  EXPECT_THAT(notes(0), Contains(HasSubstr("has no effect")));
  EXPECT_THAT(notes(20), Contains(HasSubstr("does not touch")));
  EXPECT_THAT(notes(8), Not(Contains(HasSubstr("this chill"))));
}

TEST(Cast, AFrontThatFreezesIsAColdShut) {
  EXPECT_THAT(cast_of("Si = 7\nfill_s = 60").notes, Contains(HasSubstr("cold shut")));
  EXPECT_THAT(cast_of("Si = 7\nfill_s = 0.3").notes, Not(Contains(HasSubstr("cold shut"))));
}

TEST(Cast, CoolingThatDiesAwayIsRefused) {
  EXPECT_THAT(io::error_of(
                  [] { cast_of("Si = 7", "[mould]\nh_W_m2K = [[580, 0], [600, 2000]]\n" + ball); }),
              HasSubstr("can never freeze"));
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
