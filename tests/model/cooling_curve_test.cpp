#include "remelt/model/cooling_curve.hpp"

#include "io/reading.hpp"

namespace remelt::model {
namespace {

using testing::HasSubstr;

double seconds_to_freeze(std::string_view file, std::string_view channel = {}) {
  return freezing_time(read_cooling_curve(io::parsed(file), channel), to_kelvin(613),
                       to_kelvin(565));
}

std::string refusal(std::string_view file, std::string_view channel = {}) {
  return io::error_of([&] { seconds_to_freeze(file, channel); });
}

TEST(CoolingCurve, SkipsWarmingAndOutlastsRecalescence) {
  EXPECT_NEAR(seconds_to_freeze("# a cup\nTime [ms];T1 [°C]\n0;24,0\n2000;600,0\n4000;680,0\n"
                                "9000;614,0\n11000;612,0\n13000;613,8\n50000;563,5\n55000;9999\n"
                                "60000;570,0\n80000;560,0\n200000;500,0\n209000;600,0\n"),
              60, 1e-6);
}

TEST(CoolingCurve, AnArrestBelowTheSolidusEndsWhereTheSolidsCoolingMeetsIt) {
  // The solid cools at 6 K/s from 560 C, so traced back it is at 565 C 5/6 s earlier.
  EXPECT_NEAR(seconds_to_freeze("time_s,T_C\n0,680\n10,613\n50,566\n80,560\n90,500\n"),
              70 - (5.0 / 6), 1e-6);
}

TEST(CoolingCurve, ConvertsUnitsAndFindsTheNamedChannel) {
  EXPECT_NEAR(seconds_to_freeze("No,t (min),TC1 (F)\n1,0,1200\n2,1,1135.4\n3,2,1049\n4,3,900\n"),
              60, 1e-6);
  const char* const two =
      "time_s,Hub [C],rim_K\n0,700,896.15\n5,656.5,862.15\n10,613,828.15\n40,565,700\n";
  EXPECT_NEAR(seconds_to_freeze(two, "hub"), 30, 1e-6);
  EXPECT_NEAR(seconds_to_freeze(two, "rim"), 10 * 48 / 68.0, 1e-6);
  EXPECT_THAT(refusal(two, "spoke"), HasSubstr("none is named"));
  EXPECT_THAT(refusal(two), HasSubstr("choose one with --probe"));
}

TEST(CoolingCurve, TakesOnePourAndNoStrayReadingForAnother) {
  const std::string pour = "time_s,T_C\n0,700\n10,613\n40,565\n60,450\n90,300\n";
  EXPECT_NEAR(seconds_to_freeze(pour + "91,900\n92,298\n"), 30, 1e-6);
  EXPECT_THAT(refusal(pour + "100,720\n110,613\n190,565\n200,450\n"),
              HasSubstr("at 0 s and another at 100 s"));
}

TEST(CoolingCurve, RefusesWhatIsAmbiguousOrIncomplete) {
  EXPECT_THAT(refusal("time,T_C\n0,700\n1,500\n"), HasSubstr("with its unit"));
  EXPECT_THAT(refusal("time_s,T1\n0,973\n1,800\n"), HasSubstr("add [C], [F] or [K]"));
  EXPECT_THAT(refusal("time_s,T_C\n0,1250\n9,1135\n60,1049\n300,600\n400,500\n"),
              HasSubstr("correct the unit"));
  EXPECT_THAT(refusal("time_s,T1\n0,700\n2,600\n1,500\n"), HasSubstr("line 4: time runs back"));
  EXPECT_THAT(refusal("time_s,T1\n0,700\n1,6o0\n2,500\n"), HasSubstr("line 3, column T1"));
  EXPECT_THAT(refusal("time_s,T_C\n0,700\n1,580\n"), HasSubstr("log the whole"));
  EXPECT_THAT(refusal("time_s,T_C\n0,700\n60,500\n"), HasSubstr("between two readings"));
}

}  // namespace
}  // namespace remelt::model
