#include <random>

#include "io/logging.hpp"

namespace remelt::io {
namespace {

using testing::HasSubstr;
using testing::IsNan;

/// An invented cycle of 7 h with noise, in which the core's readings pass through a fault.
template <class Fault>
Log cycle(int step_minutes, Fault fault, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::normal_distribution noise(0.0, 0.5);
  std::string text = "min,Air (C),Top (C),Core (C)\n";
  double air = 20;
  double top = 20;
  double core = 20;
  for (int minute = 0; minute <= 420; ++minute) {
    if (minute % step_minutes == 0) {
      text += fmt::format("{},{:.1f},{:.1f},{:.1f}\n", minute, air + noise(random),
                          top + noise(random), fault(minute, core + noise(random)));
    }
    air += ((minute < 360 ? 185 : 25) - air) / 5;
    top += (air - top) / (10 + (seed % 20));
    core += (air - core) / (25 + (seed % 30));
  }
  return logged(text);
}

TEST(LogProbes, BelievesSoundProbes) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Log log =
        cycle(std::array{1, 2, 5, 10, 20, 30, 60}[seed % 7], [](int, double c) { return c; }, seed);
    EXPECT_THAT(log.notes, testing::IsEmpty()) << seed;
  }
}

TEST(LogProbes, BelievesAnOvenThatIsHotBeforeAndAfterItsLoad) {
  const Log log = logged(
      "min,Air (C),Load (C)\n0,185,20\n20,185,90\n40,185,140\n60,185,180\n"
      "80,185,185\n100,185,185\n120,185,50\n140,185,30\n160,185,25\n");
  EXPECT_THAT(log.notes, testing::IsEmpty());
}

TEST(LogProbes, BelievesCoolAirAroundACoolingLoad) {
  const Log log = logged(
      "min,Air (C),Load (C)\n0,185,180\n20,185,185\n40,25,150\n60,25,110\n80,25,80\n100,25,60\n");
  EXPECT_THAT(log.notes, testing::IsEmpty());
}

TEST(LogProbes, DropsSpikesAndNothingElse) {
  for (const int step : {1, 10, 30}) {
    for (const double spike : {0.0, 90.0, 260.0, 850.0}) {
      const Log log = cycle(step, [&](int minute, double c) { return minute == 210 ? spike : c; });
      EXPECT_THAT(log.celsius(log.channels[2])[210 / step], IsNan()) << step << ' ' << spike;
      EXPECT_EQ(log.channels[2].dropped, 1) << step << ' ' << spike;
      EXPECT_THAT(log.channels[2].dead_from, IsNan());
    }
  }
}

TEST(LogProbes, JudgesAFirstReadingByTheOthers) {
  const Log log = cycle(1, [](int minute, double c) { return minute == 0 ? 520 : c; });
  EXPECT_THAT(log.celsius(log.channels[2])[0], IsNan());
  EXPECT_EQ(log.channels[2].dropped, 1);
  EXPECT_THAT(logged("s,T (C)\n0,310\n2,596\n4,681\n6,672\n").notes, testing::IsEmpty());
}

TEST(LogProbes, FindsProbesThatDie) {
  for (const int step : {1, 10, 30}) {
    for (const double last : {0.0, 24.0, 400.0}) {
      const Log log = cycle(step, [&](int minute, double c) { return minute >= 210 ? last : c; });
      EXPECT_EQ(log.channels[2].dead_from, 210 * 60) << step << ' ' << last;
    }
    const Log nearly =
        cycle(std::min(step, 10), [](int minute, double c) { return minute >= 60 ? 168 : c; });
    EXPECT_EQ(nearly.channels[2].dead_from, hour) << step;
    const Log stuck = cycle(step, [](int minute, double c) { return minute >= 30 ? 110 : c; });
    EXPECT_EQ(stuck.channels[2].dead_from, 30 * 60) << step;
    EXPECT_EQ(stuck.channels[0].dropped + stuck.channels[1].dropped, 0) << step;
  }
}

TEST(LogProbes, FindsProbesThatComeLooseOrLeap) {
  const Log in_air =
      cycle(1, [](int minute, double c) { return minute >= 40 ? 184.0 + (minute % 2) : c; });
  EXPECT_NEAR(in_air.channels[2].dead_from, 40 * 60, 300);
  const Log on_floor = cycle(1, [](int minute, double c) {
    return minute >= 120 ? 25 + ((c - 25) * std::exp((120 - minute) / 6.0)) : c;
  });
  EXPECT_NEAR(on_floor.channels[2].dead_from, 2 * hour, 300);
  const Log leaping = cycle(
      1, [](int minute, double c) { return minute >= 100 ? (minute * minute * 37) % 211 : c; });
  EXPECT_NEAR(leaping.channels[2].dead_from, 100 * 60, 600);
}

TEST(LogProbes, FindsALoneProbeThatSticks) {
  const auto held = [](double noise) {
    std::string text = "min,Load (C)\n";
    for (int minute = 0; minute < 200; ++minute) {
      const double scatter = minute < 60 ? noise * ((minute * minute % 7) - 2) : 0;
      text += fmt::format("{},{:.1f}\n", minute,
                          185 - (165 * std::exp(-std::min(minute, 60) / 12.0)) + scatter);
    }
    return logged(text).channels[0].dead_from;
  };
  EXPECT_EQ(held(0.3), hour);
  EXPECT_THAT(held(0), IsNan());
}

TEST(LogProbes, KnowsTheAirByItsLead) {
  const std::string rows =
      "0,20,20,20\n15,180,90,70\n30,186,150,120\n60,186,178,165\n120,185,185,184\n180,185,185,"
      "185\n";
  const Log log = logged("min,TC1 (C),TC2 (C),TC3 (C)\n" + rows);
  EXPECT_EQ(channels(log), "TC1=air|TC2=unnamed|TC3=unnamed|");
  EXPECT_THAT(log.notes, testing::Contains(HasSubstr("--map \"TC1=metal\"")));
  EXPECT_EQ(logged("min,Load (C),TC2 (C),TC3 (C)\n" + rows).channels[0].role, ChannelRole::metal);
  EXPECT_EQ(channels(logged("min,炉温 (C),Wsad (C),Z1 (C)\n" + rows)),
            "炉温=air|Wsad=metal|Z1=air|");
}

/// Five hours in whole degrees, with no noise.
template <class Air, class Top, class Core>
Log noise_free(Air air, Top top, Core core) {
  std::string text = "min,Air (C),Top (C),Core (C)\n";
  for (int m = 0; m <= 300; ++m)
    text += fmt::format("{},{:.0f},{:.0f},{:.0f}\n", m, air(m), top(m), core(m));
  return logged(text);
}

double warming(int minute) { return 185 - (165 * std::exp(-minute / 15.0)); }

double taken_out(int minute) {
  return minute < 150 ? warming(minute) : 22 + (163 * std::exp((150 - minute) / 12.0));
}

TEST(LogProbes, BelievesASteadyProbeWithoutNoise) {
  const auto steady = [](int) { return 185.0; };
  const auto hunting = [](int minute) { return 215 + (3 * std::sin(minute)); };
  EXPECT_THAT(noise_free(hunting, warming, warming).notes, testing::IsEmpty());
  EXPECT_THAT(noise_free(steady, taken_out, taken_out).notes, testing::IsEmpty());
  const Log one_out = noise_free(steady, warming, taken_out);
  EXPECT_EQ(one_out.channels[1].dropped, 0);
  EXPECT_NEAR(one_out.channels[2].dead_from, 150 * 60, 300);
}

TEST(LogProbes, FindsAProbeThatSticksWithoutNoise) {
  const auto hunting = [](int minute) { return 185 + (3 * std::sin(minute)); };
  const Log in_ramp = noise_free(hunting, warming, [](int m) { return warming(std::min(m, 30)); });
  EXPECT_EQ(in_ramp.channels[2].dead_from, 30 * 60);
  EXPECT_GT(noise_free(taken_out, taken_out, warming).channels[2].dropped, 150);
}

TEST(LogProbes, NeverAgainBelievesAProbeThatStayedFarTooHot) {
  const Log log = cycle(1, [](int, double c) { return (1.8 * c) + 32; });
  EXPECT_LT(log.channels[2].dead_from, hour);
}

}  // namespace
}  // namespace remelt::io
