#include <fmt/format.h>

#include <functional>
#include <random>

#include "jobs/support.hpp"
#include "remelt/jobs/log_history.hpp"
#include "remelt/jobs/predict_log.hpp"

namespace remelt::jobs {
namespace {

using testing::HasSubstr;
using testing::IsNan;

struct Moment {
  int minute = 0;
  double air = 20;
  double top = 20;
  double core = 20;
};

using Readings = std::function<std::vector<double>(const Moment&)>;

/// An invented oven at 185 C, whose burner stops an hour before the log does.
io::Log oven(std::string_view headers, const Readings& read, int minutes = 360,
             const io::ReadOptions& options = {}) {
  std::mt19937 random(1);
  std::normal_distribution noise(0.0, 0.3);
  std::string text = fmt::format("min,{}", headers);
  for (Moment now; now.minute <= minutes; ++now.minute) {
    text += fmt::format("\n{}", now.minute);
    for (const double value : read(now)) text += fmt::format(",{:.1f}", value + noise(random));
    now.air += ((now.minute < minutes - 60 ? 185 : 25) - now.air) / 5;
    now.top += (now.air - now.top) / 15;
    now.core += (now.air - now.core) / 40;
  }
  return io::read_log(io::parse_grid(text, "o.csv"), "o.csv", options);
}

Result judged(const io::Log& log) { return predict_log(heats("Mg,Si\n0.6,0.9\n"), log, physics()); }

constexpr std::string_view air_and_top = "Air (C),Top (C)";

std::vector<double> sound(const Moment& now) { return {now.air, now.top}; }

double cooled(const Moment& now, double from, int minute, double level = 25) {
  return now.minute < minute ? from
                             : level + ((from - level) * std::exp((minute - now.minute) / 6.0));
}

/// The first row's interval holds all of that which a sound log gives.
void expect_covers(const Result& doubted, const Result& truth, std::string_view note) {
  EXPECT_LT(number(doubted, "Rp02_low", 0), number(truth, "Rp02_low", 0) + 3) << note;
  EXPECT_GT(number(doubted, "Rp02_high", 0), number(truth, "Rp02_high", 0) - 3) << note;
  EXPECT_THAT(text(doubted, "notes", 0), HasSubstr(note));
}

TEST(LogRivals, CoversALoadThatStayedInWhenItsOnlyProbeFellOut) {
  for (const double level : {25.0, 110.0}) {
    const Result fallen = judged(oven(air_and_top, [&](const Moment& now) {
      return std::vector{now.air, cooled(now, now.top, 70, level)};
    }));
    expect_covers(fallen, judged(oven(air_and_top, sound)), "a load that stayed in");
    EXPECT_THAT(number(fallen, "more_h", 0), IsNan());
  }
}

TEST(LogRivals, BelievesAnUnloadingThatTwoProbesOrTheUserConfirm) {
  const Result told =
      judged(oven(air_and_top,
                  [](const Moment& now) { return std::vector{now.air, cooled(now, now.top, 100)}; },
                  360, {.renamed = {{"Air", "ignore"}}}));
  const Result both = judged(oven("Air (C),Top (C),Core (C)", [](const Moment& now) {
    return std::vector{now.air, cooled(now, now.top, 100), cooled(now, now.core, 100)};
  }));
  EXPECT_NEAR(number(both, "Rp02_high", 0), number(told, "Rp02_high", 0), 1);
  EXPECT_GT(number(told, "more_h", 0), 1);
  EXPECT_EQ(text(both, "notes", 1), "");
}

TEST(LogRivals, CoversAProbeThatDriftsOrSettlesOffTheAir) {
  const Result truth = judged(oven(air_and_top, sound));
  for (const double per_hour : {-5.0, 4.0}) {
    const auto drifted = [&](const Moment& now) { return now.top + (per_hour * now.minute / 60); };
    const std::string_view side = per_hour > 0 ? "K above" : "K below";
    expect_covers(
        judged(oven(air_and_top,
                    [&](const Moment& now) { return std::vector{now.air, drifted(now)}; })),
        truth, side);
    const Result pair = judged(oven(
        "Top (C),Load (C)", [&](const Moment& now) { return std::vector{drifted(now), now.top}; }));
    expect_covers(pair, truth, side);
    EXPECT_NEAR(number(pair, "Rp02_pred", 1), number(truth, "Rp02_pred", 0), 1);
  }
  expect_covers(judged(oven(air_and_top,
                            [](const Moment& now) { return std::vector{now.air, 1.1 * now.top}; })),
                truth, "K above \"Air\"");
}

TEST(LogRivals, CoversALoadBehindAProbeThatMayBeTheAir) {
  const auto air = [](const Moment& now) { return std::vector{now.air}; };
  const Result core =
      judged(oven("Core (C)", [](const Moment& now) { return std::vector{now.core}; }, 180));
  const Result unnamed = judged(oven("TC1 (C)", air, 180));
  const Result told = judged(oven("TC1 (C)", air, 180, {.renamed = {{"TC1", "metal"}}}));
  const double lost = number(told, "Rp02_pred", 0) - number(core, "Rp02_pred", 0);
  EXPECT_GT(lost, 40);
  EXPECT_LT(number(unnamed, "Rp02_low", 0), number(told, "Rp02_low", 0) - (0.8 * lost));
  EXPECT_EQ(text(told, "notes", 0), "");
}

TEST(LogRivals, CoversOneOfSeveralLoadsAndALateStart) {
  const auto of = [](const std::string& rows) {
    return judged(io::read_log(io::parse_grid("h,Load (C)\n" + rows, "o.csv"), "o.csv"));
  };
  const std::string first = "0,20\n0.5,185\n1,185\n2,30\n";
  const Result twice = of(first + "3,185\n6,185\n7,30\n");
  EXPECT_NEAR(number(twice, "Rp02_low", 0), number(of(first), "Rp02_low", 0), 1);
  EXPECT_THAT(text(twice, "notes", 0), HasSubstr("heated 2 times"));
  expect_covers(of("0,185\n0.5,185\n"), of("0,20\n0.01,185\n1.5,185\n"), "an hour of it");
}

TEST(LogRivals, AsksWhenTheNumbersAreThoseOfAnotherUnit) {
  const auto fahrenheit = [](const Moment& now) { return std::vector{(1.8 * now.top) + 32}; };
  const auto celsius = [](const Moment& now) { return std::vector{now.top}; };
  EXPECT_THAT(io::error_of([&] { judged(oven("Top (C)", fahrenheit)); }), HasSubstr("ageing in F"));
  EXPECT_THAT(io::error_of([&] { judged(oven("Top (F)", celsius)); }), HasSubstr("ageing in C"));
  const auto kelvin = [](const Moment& now) { return std::vector{to_kelvin(now.top)}; };
  EXPECT_THAT(io::error_of([&] { judged(oven("Top (C)", kelvin)); }), HasSubstr("ageing in K"));
  const auto as = [&](const char* unit) {
    return judged(oven("Top (C)", fahrenheit, 360, {.renamed = {{"Top", unit}}}));
  };
  EXPECT_NEAR(number(as("F"), "Rp02_pred", 0),
              number(judged(oven("Top (C)", celsius)), "Rp02_pred", 0), 0.5);
  EXPECT_NEAR(number(as("C"), "soak_C", 0), 365, 2);
}

// Invented ovens with an offset and hunting air, one or two holds, and loads from thin to dense.
TEST(LogRivals, SoundLogsHaveNone) {
  std::mt19937 random(2);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int run = 0; run < 300; ++run) {
    const int step = std::array{1, 2, 5, 10, 30}[run % 5];
    const bool has_air = run % 3 != 0;
    const double second = run % 2 == 0 ? 185 : between(150, 210);
    const double offset = between(-4, 4);
    const double hunting = between(0, 4);
    const double top_lag = between(5, 40);
    const double core_lag = top_lag * between(1, 2.5);
    std::string text = "min,Air (C),Top (C),Core (C)\n";
    for (Moment now; now.minute <= 600; ++now.minute) {
      if (now.minute % step == 0) {
        const double air = now.air + offset + (hunting * std::sin(now.minute / 2.0));
        text += fmt::format("{},{:.1f},{:.1f},{:.1f}\n", now.minute, has_air ? air : 22.0,
                            now.top + between(-0.5, 0.5), now.core + between(-0.5, 0.5));
      }
      now.air += ((now.minute < 240 ? 185 : (now.minute < 480 ? second : 25)) - now.air) / 5;
      now.top += (now.air - now.top) / top_lag;
      now.core += (now.air - now.core) / core_lag;
    }
    const io::Log log = io::read_log(io::parse_grid(text, "o.csv"), "o.csv");
    for (const std::size_t probe : {1U, 2U}) {
      const ProbeHistory seen = probe_history(log, ProbeComparison(log), probe);
      EXPECT_EQ(seen.fault + seen.notes, "") << run;
    }
  }
}

}  // namespace
}  // namespace remelt::jobs
