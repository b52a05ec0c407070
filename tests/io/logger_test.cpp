#include "remelt/io/logger.hpp"

#include "io/logging.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/io/files.hpp"

namespace remelt::io {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using Numbers = std::vector<double>;

std::string input(const std::string& name) {
  return read_file(REMELT_SOURCE_DIR "/tests/data/inputs/" + name);
}

bool looks_like_log(std::string_view bytes) {
  return is_log(parse_grid(std::string(bytes), "f.csv"));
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

TEST(Logger, TakesAUnitFromTheNameInEachRow) {
  const auto core = [](std::string_view name, const ReadOptions& options) {
    const Log log = logged(
        fmt::format("min,Tag,Value\n0,Air (C),21\n0,{0},68\n60,Air (C),186\n60,{0},356\n", name),
        options);
    return log.celsius(log.channels.at(1));
  };
  EXPECT_THAT(core("Core (F)", {}), ElementsAre(20, 180));
  EXPECT_THAT(core("Core", {.renamed = {{"Core", "F"}}}), ElementsAre(20, 180));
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

TEST(Logger, TakesOnlyAControllersProcessValueForTheAir) {
  EXPECT_EQ(
      channels(logged("min,PV (C),Zone 1 PV,TC2 PV,CH3.PV,Load PV,Oven TC PV\n0,20,20,20,20,20,20\n"
                      "60,185,185,185,185,185,185\n")),
      "PV=air|Zone 1 PV=air|TC2 PV=unnamed|CH3.PV=unnamed|Load PV=metal|Oven TC PV=air|");
}

}  // namespace
}  // namespace remelt::io
