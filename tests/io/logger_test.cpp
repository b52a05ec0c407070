#include "remelt/io/logger.hpp"

#include <fmt/format.h>

#include <random>

#include "io/reading.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/io/files.hpp"

namespace remelt::io {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using Numbers = std::vector<double>;

std::string input(const std::string& name) {
  return read_file(REMELT_SOURCE_DIR "/tests/data/inputs/" + name);
}

Log logged(std::string_view bytes, const ReadOptions& options = {}) {
  return read_log(parse_grid(std::string(bytes), "f.csv"), "f.csv", options);
}

bool looks_like_log(std::string_view bytes) {
  return is_log(parse_grid(std::string(bytes), "f.csv"));
}

std::string doubt(std::string_view bytes) {
  return error_of([&] { logged(bytes); });
}

/// A log with these times, which are parted by bars.
std::string with_times(std::string_view header, std::string_view times) {
  std::string text = fmt::format("{};Load (C)\n", header);
  for (const char c : std::string(times) + '|') text += c == '|' ? ";100\n" : std::string(1, c);
  return text;
}

Numbers minutes(std::string_view header, std::string_view times, const ReadOptions& options = {}) {
  Numbers all = logged(with_times(header, times), options).seconds();
  for (double& time : all) time /= 60;
  return all;
}

std::string channels(const Log& log) {
  std::string all;
  for (const LogChannel& c : log.channels) all += fmt::format("{}={}|", c.name, name_of(c.role));
  return all;
}

TEST(Logger, ReadsTheOvenProbes) {
  const Log log = logged(input("oven_probes.csv"));
  ASSERT_EQ(channels(log), "#1 Air=air|#2 Top=metal|#3 Core=metal|#4 Bottom=metal|");
  EXPECT_EQ(log.seconds().back(), 7 * hour);
  EXPECT_NEAR(log.minutes_at_or_above(log.channels[0], 175), 333.0, 0.05);
  EXPECT_NEAR(log.minutes_at_or_above(log.channels[1], 175), 284.3, 0.05);
  EXPECT_NEAR(log.minutes_at_or_above(log.channels[2], 175), 217.5, 0.05);
  EXPECT_THAT(log.celsius(log.channels[2])[8], IsNan());
  EXPECT_THAT(log.channels[2].dead_from, IsNan());
  EXPECT_EQ(log.channels[3].dead_from, 2 * hour);
  EXPECT_EQ(log.channels[3].dropped, 1);
  EXPECT_EQ(log.minutes_at_or_above(log.channels[3], 175), 0);
}

TEST(Logger, BelievesAllOfACoolingCurve) {
  const Log log = logged(input("cooling_curve.csv"));
  ASSERT_EQ(channels(log), "T1=unnamed|");
  EXPECT_EQ(log.seconds()[3], 6);
  EXPECT_EQ(log.celsius(log.channels[0])[10], 611.6);
  EXPECT_EQ(log.channels[0].dropped + log.channels[0].marked, 0);
}

TEST(Logger, TellsLogsFromTables) {
  for (const char* name : {"oven_probes.csv", "cooling_curve.csv"}) {
    EXPECT_TRUE(looks_like_log(input(name))) << name;
  }
  for (const char* name : {"ambiguous_heats.csv", "oes_burns.csv", "oes_elements_in_rows.txt",
                           "scrap_yard.csv", "tensile_ksi.csv"}) {
    EXPECT_FALSE(looks_like_log(input(name))) << name;
  }
  for (const char* name :
       {"heats", "histories", "melts", "simulated_plant", "simulated_sections"}) {
    EXPECT_FALSE(looks_like_log(embedded_file(fmt::format("examples/{}.csv", name)))) << name;
  }
  for (const char* table :
       {"time_h,T_C\n0,20\n1,185\n", "Heat,Time (min),Temp (F)\nA,0,70\nA,60,365\n",
        "Heat,Start,Oven (C)\nA,2026-01-05 10:00,185\nB,2026-01-05 18:00,190\n",
        "Time,Temp (C),Mg,Si\n10:00,720,0.4,0.5\n10:30,725,0.4,0.5\n",
        "Time (h),Temp (C),Rm (MPa)\n1,185,200\n2,185,220\n"}) {
    EXPECT_FALSE(looks_like_log(table)) << table;
  }
  EXPECT_TRUE(looks_like_log("Heat,Time,Load (C)\nA,10:00,20\nA,10:30,120\n"));
}

TEST(Logger, ReadsEveryWayOfWritingHalfHours) {
  for (const auto& [header, times] : std::vector<std::pair<std::string, std::string>>{
           {"t (s)", "0|1800|3600"},
           {"Seconds", "600|2,400|4,200"},
           {"Time (ms)", "0|1.800.000|3.600.000"},
           {"sec", "0|1.800|3.600"},
           {"Zeit [min]", "0|30|60"},
           {"Elapsed h", "0|0,5|1"},
           {"time_h", "1.250|1.750|2.250"},
           {"Time", "0 min|30 min|1 h"},
           {"Time", "0:00|0:30|1:00"},
           {"Time (mm:ss)", "0:00|30:00|60:00"},
           {"Time", "23:30:00|24:00:00|24:30:00"},
           {"Time", "23:30|00:00|00:30"},
           {"Time", "11:30 PM|12:00 AM|12:30 a.m."},
           {"Time", "0 days 23:30:00|1 days 00:00:00|1d 00:30:00"},
           {"Time", "23:30:00|1900-01-01T00:00:00|1900-01-01T00:30:00"},
           {"When", "2026-12-31T23:30:00|2027-01-01|2027-01-01 00:30:00.000"},
           {"Timestamp", "1773957600|1773959400|1773961200"},
           {"Date", "46100.97916666666667|46101|46101.02083333333333"},
           {"Datum", "31.01.26 23:30|01.02.26 00:00|01.02.26 00:30"},
           {"Date/Time", "3/4/2026 11:30 PM|3/5/2026 12:00 AM|3/5/2026 12:30 AM"},
           {"Date/Time", "03/04/2026 23:30|04/04/2026 00:00|04/04/2026 00:30"},
           {"Time", "Mar 31, 2026 23:30|1-Apr-26 0:00|Wed 1 April 2026 00:30"},
           {"Date;Time", "19.03.2026;23:30|20.03.2026;00:00|;00:30"},
           {"Date;Time", "19.03.2026;23:30|19.03.2026;00:00|19.03.2026;00:30"},
           {"Date;Time", "2026-03-19T00:00:00;23:30:00|2026-03-20;00:00:00|2026-03-20;00:30:00"},
           {"No.;Time", "1;00:30|2;00:00|3;23:30"},
           {"Time;Elapsed (min)", "01:30;0|03:00;30|03:30;60"},
           {"Time", "2026-10-25T02:30+02:00|2026-10-25T02:00+01:00|2026-10-25T01:30Z"},
           {"Time", "2026-03-08 01:30 EST|2026-03-08 03:00 EDT|2026-03-08 03:30 EDT"}}) {
    EXPECT_THAT(minutes(header, times), ElementsAre(0, DoubleNear(30, 1e-6), DoubleNear(60, 1e-6)))
        << times;
  }
}

TEST(Logger, AllowsForChangesOfTheClocks) {
  const std::string_view spring = "{0} 01:00|{0} 01:30|{0} 03:00|{0} 03:30";
  const std::string_view autumn = "{0} 02:00|{0} 02:30|{0} 02:00|{0} 02:30";
  const auto on = [](std::string_view times, std::string_view date) {
    return minutes("Time", fmt::format(fmt::runtime(times), date));
  };
  const Numbers even{0, 30, 60, 90};
  EXPECT_EQ(on(spring, "29.03.2026"), even);
  EXPECT_EQ(on(spring, "03/08/2026"), even);
  EXPECT_EQ(on(spring, "28.03.2026"), (Numbers{0, 30, 120, 150})) << "a gap on a Saturday";
  EXPECT_EQ(on(autumn, "25.10.2026"), even);
  EXPECT_EQ(on(autumn, ""), even);
  EXPECT_EQ(on("{0} 03:30|{0} 03:00|{0} 01:30|{0} 01:00", "2026-03-29"), even);
  EXPECT_EQ(on("{0} 01:00|{0} 02:00|{0} 02:00|{0} 03:00", "2026-10-25"),
            (Numbers{0, 60, 120, 180}));
}

TEST(Logger, RefusesTimesThatCanBeReadInTwoWays) {
  const auto of = [](std::string_view times) { return doubt(with_times("Time", times)); };
  EXPECT_THAT(of("0|30|60"), HasSubstr("line 2, column Time: the times have no unit"));
  EXPECT_THAT(of("0:00|10:00|20:00"), HasSubstr("h:mm or m:ss"));
  EXPECT_THAT(of("01:00|01:30|03:00|03:30"), HasSubstr("summer time"));
  EXPECT_THAT(of("10:00|10:30|11:00|10:10"), HasSubstr("line 5, column Time: time runs backwards"));
  EXPECT_THAT(of("10:00|10:30|11:75"), HasSubstr("line 4, column Time: \"11:75\" is not a time"));
  EXPECT_THAT(of("30.02.2026 10:00|30.02.2026 11:00"), HasSubstr("no such date"));
  const std::string_view dates = "01/02/2026 10:00|03/02/2026 11:00";
  EXPECT_THAT(of(dates), HasSubstr("day or the month first"));
  EXPECT_EQ(minutes("Time", dates, {.renamed = {{"Time", "date_dmy"}}})[1], 49 * 60);
  EXPECT_EQ(minutes("Time", "0|30", {.renamed = {{"Time", "time_min"}}})[1], 30);
  EXPECT_THAT(doubt("Time,TC1\n0,72\n30,365\n"),
              AllOf(HasSubstr("times have no unit"), HasSubstr("no unit is given for \"TC1\"")));
  EXPECT_THAT(doubt("Time (h),TC1 (C)\n0,20,5\n1,185,5\n"), HasSubstr("more numbers than headers"));
}

TEST(Logger, FindsTheUnitWhereverItStands) {
  for (const char* text : {"min,TC1 [K]\n0,293.15\n60,458.15\n", "min,TC1_F\n0,68\n60,365\n",
                           "min,TC1°F\n0,68\n60,365\n", "min,TC1 deg F\n0,68\n60,365\n",
                           "min,TC1\n0,68 °F\n60,365 °F\n", "min,TC1,Unit\n0,68,F\n60,365,F\n",
                           "Time,TC1\nmin,°F\n0,68\n60,365\n",
                           "Units:,Fahrenheit\nTime unit: min\nTime,TC1\n0,68\n60,365\n",
                           "min,TC1 (K)\n0,20\n60,185\n",
                           ("No.,Date&Time,ms,TC1,Alarm\nNO.,Time,ms,degF,A1\n"
                            "1,2026/01/05 10:00,0,68,L\n2,2026/01/05 11:00,0,365,L\n")}) {
    const Log log = logged(text);
    ASSERT_EQ(channels(log), "TC1=unnamed|") << text;
    EXPECT_THAT(log.celsius(log.channels[0]), ElementsAre(20, 185)) << text;
    EXPECT_THAT(log.seconds(), ElementsAre(0, hour)) << text;
  }
  const Log given = logged("min,TC1\n0,68\n60,365\n", {.renamed = {{"TC1", "metal_F"}}});
  EXPECT_EQ(channels(given), "TC1=metal|");
  EXPECT_THAT(given.celsius(given.channels[0]), ElementsAre(20, 185));
  const Log lettered = logged("Unit,C\nmin,Probe A,Probe F\n0,20,20\n60,185,185\n");
  EXPECT_EQ(numbers({.table = lettered.table}, "Probe F"), (Numbers{20, 185}));
}

TEST(Logger, KnowsChannelsByTheirNames) {
  EXPECT_EQ(channels(logged("Scan;min;Sollwert °C;Ofentemperatur;Zone 1 load;Air top;Output %;CJC\n"
                            "1;0;185;20;20;20;100;21\n2;60;185;186;180;186;35;22\n")),
            "Sollwert=set point|Ofentemperatur=air|Zone 1 load=metal|Air top=air|");
  EXPECT_EQ(channels(logged("CH1,Air\nCH2,Billet\nmin,CH1 (C),CH2 (C)\n0,20,20\n60,186,180\n")),
            "CH1=air|CH2=metal|");
  const Log listed =
      logged("min,Channel,Value (C)\n0,Air,21\n0,Load,20\n60,Air,186\n60,Load,180\n");
  ASSERT_EQ(channels(listed), "Air=air|Load=metal|");
  EXPECT_THAT(listed.celsius(listed.channels[1]), ElementsAre(20, 180));
}

TEST(Logger, NeverMixesChannels) {
  const Log listed =
      logged("s,Tag,Value,Unit\n0,Air,21,C\n1,Load,20,C\n3600,Air,186,C\n3601,Load,180,C\n");
  ASSERT_EQ(channels(listed), "Air=air|Load=metal|");
  EXPECT_THAT(listed.celsius(listed.channels[1]), ElementsAre(IsNan(), 20, IsNan(), 180));
  EXPECT_EQ(channels(logged("min,Air (C),Load (C),Average (C)\n0,20,20,20\n60,186,180,183\n")),
            "Air=air|Load=metal|");
  EXPECT_THAT(doubt("min,TC1 (C),min,TC2 (C)\n0,20,0,20\n30,100,10,50\n"),
              HasSubstr("line 3: the channels have different times"));
}

TEST(Logger, FindsTheHeaderOverStatistics) {
  const Log log = logged("Time,Load °F (S/N 12)\nMax,365\nMin,68\n0:00:00,68\n1:00:00,365\n");
  ASSERT_EQ(channels(log), "Load °F (S/N 12)=metal|");
  EXPECT_THAT(log.celsius(log.channels[0]), ElementsAre(20, 185));
}

TEST(Logger, LeavesOutEventsAndSummaries) {
  const Log log = logged(
      "Time,Air (C),Load (C)\n10:00,20,20\n10:05,Door closed\n*** fan on ***\n10:30,150,90\n"
      "Time,Air (C),Load (C)\n11:00,185,150\nMax,185,150\n");
  EXPECT_THAT(log.celsius(log.channels[1]), ElementsAre(20, 90, 150));
  EXPECT_THAT(log.notes, testing::Contains(HasSubstr("line 3 \"10:05 Door closed\"")));
}

TEST(Logger, TakesFaultMarksAsMissing) {
  for (const char* mark :
       {"OPEN", "----", "9999", "-999", "999.9", "1372", "-270", "#N/A", "+OVER"}) {
    const Log log = logged(fmt::format("min,Load (C)\n0,180\n1,{}\n2,182\n", mark));
    EXPECT_THAT(log.celsius(log.channels[0]), ElementsAre(180, IsNan(), 182)) << mark;
    EXPECT_EQ(log.channels[0].marked, 1) << mark;
  }
}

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

TEST(Logger, BelievesSoundProbes) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Log log =
        cycle(std::array{1, 2, 5, 10, 20, 30, 60}[seed % 7], [](int, double c) { return c; }, seed);
    EXPECT_THAT(log.notes, testing::IsEmpty()) << seed;
  }
}

TEST(Logger, BelievesAnOvenThatIsHotBeforeAndAfterItsLoad) {
  const Log log = logged(
      "min,Air (C),Load (C)\n0,185,20\n20,185,90\n40,185,140\n60,185,180\n"
      "80,185,185\n100,185,185\n120,185,50\n140,185,30\n160,185,25\n");
  EXPECT_THAT(log.notes, testing::IsEmpty());
}

TEST(Logger, DropsSpikesAndNothingElse) {
  for (const int step : {1, 10, 30}) {
    for (const double spike : {0.0, 90.0, 260.0, 850.0}) {
      const Log log = cycle(step, [&](int minute, double c) { return minute == 210 ? spike : c; });
      EXPECT_THAT(log.celsius(log.channels[2])[210 / step], IsNan()) << step << ' ' << spike;
      EXPECT_EQ(log.channels[2].dropped, 1) << step << ' ' << spike;
      EXPECT_THAT(log.channels[2].dead_from, IsNan());
    }
  }
}

TEST(Logger, JudgesAFirstReadingByTheOthers) {
  const Log log = cycle(1, [](int minute, double c) { return minute == 0 ? 520 : c; });
  EXPECT_THAT(log.celsius(log.channels[2])[0], IsNan());
  EXPECT_EQ(log.channels[2].dropped, 1);
  EXPECT_THAT(logged("s,T (C)\n0,310\n2,596\n4,681\n6,672\n").notes, testing::IsEmpty());
}

TEST(Logger, FindsProbesThatDie) {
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

TEST(Logger, FindsProbesThatComeLooseOrLeap) {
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

TEST(Logger, FindsALoneProbeThatSticks) {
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

TEST(Logger, KnowsTheAirByItsLead) {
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

TEST(Logger, ReadsOneLogAsRecordersAndHistoriansSaveIt) {
  for (const char* text :
       {"Time (min) Air (C) Core (C)\n0 21 20\n30 180 90.5\n60 185 150\n",
        "min  Air [C]  Core [C]\n 0  21,0  20,0\n30 180,0  90,5\n60 185,0 150,0\n",
        "Time Air °C Core °C\n2026-03-19 23:30 21 20\n2026-03-20 00:00 180 90.5\n"
        "2026-03-20 00:30 185 150\n",
        "Tag,Time,Value (C)\nAir,23:30,21\nAir,00:00,180\nAir,00:30,185\n"
        "Core,23:30,20\nCore,00:00,90.5\nCore,00:30,150\n",
        "min,VarName,Value,Quality,Unit\n0,Air,21,192,C\n0,Core,68,192,F\n0,PT1,150,192,mbar\n"
        "30,Air,180,192,C\n30,Core,194.9,192,F\n60,Air,185,192,C\n60,Core,302,192,F\n",
        "min,Air (C),Core (C)\n0,+ 21.0,+ 20.0\n30,+ 180.0,+ 90.5\n60,+ 185.0,+ 150.0\n",
        "min,Air,Core\n,Deg C,Deg C\n,Avg,Avg\n0,21,20\n30,180,90.5\n60,185,150\n"}) {
    SCOPED_TRACE(text);
    EXPECT_TRUE(looks_like_log(text));
    const Log log = logged(text);
    ASSERT_EQ(channels(log), "Air=air|Core=metal|");
    EXPECT_THAT(log.seconds(), ElementsAre(0, 1800, 3600));
    EXPECT_THAT(log.celsius(log.channels[1]),
                testing::Pointwise(DoubleNear(1e-9), Numbers{20, 90.5, 150}));
  }
}

TEST(Logger, NeverShiftsTheFieldsOfASpacedLine) {
  const Log log = logged("min Air(C) Core(C)\n0 21 20\n30     90\n60 185 150\n90 185 170\n");
  EXPECT_THAT(log.celsius(log.channels[0]), ElementsAre(21, 185, 185));
  EXPECT_THAT(log.notes, testing::Contains(HasSubstr("line 3")));
}

TEST(Logger, AsksWhichColumnNamesTheChannels) {
  std::string text = "min,Which,Value (C)\n";
  for (int m = 0; m < 8; ++m) text += fmt::format("{0},Air,185\n{0},Core,{1}\n", m, 20 + m);
  EXPECT_THAT(doubt(text), HasSubstr("HEADER=channel"));
  EXPECT_EQ(channels(logged(text, {.renamed = {{"Which", "channel"}}})), "Air=air|Core=metal|");
}

TEST(Logger, ReadsStampsWithoutMarks) {
  EXPECT_THAT(minutes("Time", "20260319233000|20260320000000"), ElementsAre(0, 30));
  EXPECT_THAT(minutes("Time", "20260319_233000|20260320_000000"), ElementsAre(0, 30));
}

TEST(Logger, BelievesCoolAirAroundACoolingLoad) {
  const Log log = logged(
      "min,Air (C),Load (C)\n0,185,180\n20,185,185\n40,25,150\n60,25,110\n80,25,80\n100,25,60\n");
  EXPECT_THAT(log.notes, testing::IsEmpty());
}

TEST(Logger, AllowsForAClockThatIsSetRight) {
  EXPECT_THAT(
      minutes("Time",
              "2026-03-19 10:00:00|2026-03-19 10:01:00|2026-03-19 10:00:57|2026-03-19 10:02:00"),
      ElementsAre(0, 1, 1, 2));
}

}  // namespace
}  // namespace remelt::io
