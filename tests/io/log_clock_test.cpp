#include "io/logging.hpp"

namespace remelt::io {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using Numbers = std::vector<double>;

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

TEST(LogClock, ReadsEveryWayOfWritingHalfHours) {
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

TEST(LogClock, AllowsForChangesOfTheClocks) {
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

TEST(LogClock, RefusesTimesThatCanBeReadInTwoWays) {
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

TEST(LogClock, ReadsStampsWithoutMarks) {
  EXPECT_THAT(minutes("Time", "20260319233000|20260320000000"), ElementsAre(0, 30));
  EXPECT_THAT(minutes("Time", "20260319_233000|20260320_000000"), ElementsAre(0, 30));
}

TEST(LogClock, AllowsForAClockThatIsSetRight) {
  EXPECT_THAT(
      minutes("Time",
              "2026-03-19 10:00:00|2026-03-19 10:01:00|2026-03-19 10:00:57|2026-03-19 10:02:00"),
      ElementsAre(0, 1, 1, 2));
}

}  // namespace
}  // namespace remelt::io
