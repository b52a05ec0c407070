#include "remelt/jobs/read.hpp"

#include <gmock/gmock.h>

#include "io/reading.hpp"
#include "remelt/io/files.hpp"
#include "remelt/io/render.hpp"

namespace remelt::jobs {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

std::string kind(const Result& result) { return std::get<std::string>(result.facts.at(0).second); }

std::string section(const Result& result, std::string_view key) {
  const auto found = std::ranges::find(result.sections, key, &Section::key);
  return found == result.sections.end() ? "" : render({.rows = found->table}, io::Format::csv);
}

std::string step_bar() { return io::read_file(REMELT_SOURCE_DIR "/tests/data/step_bar.stl"); }

TEST(Read, TellsHowEachColumnWasRead) {
  const Result result =
      read("Heat No.,Mg (%),Si (%),Age temp,YS (ksi),Shift\nA1,0.4,0.5,185,25,B\n", "f.csv").result;
  EXPECT_EQ(kind(result), "table");
  EXPECT_EQ(section(result, "columns"),
            "header,column,unit,status\n"
            "Heat No.,heat,,understood\n"
            "Mg (%),Mg,wt%,understood\n"
            "Si (%),Si,wt%,understood\n"
            "Age temp,ageing_C,C,unit assumed\n"
            "YS (ksi),Rp02_MPa,ksi,understood\n"
            "Shift,Shift,,passed through\n");
  EXPECT_THAT(result.notes, Contains(AllOf(HasSubstr("quench_K_s"), HasSubstr("typical"))));
  EXPECT_EQ(result.failed_rows, 0);
}

TEST(Read, ADoubtfulRowStaysWithItsReasons) {
  const Result result = read("heat,Mg,Si\nA1,0.4,0.5\nA2,x,y\n", "f.csv").result;
  EXPECT_EQ(result.failed_rows, 1);
  EXPECT_THAT(io::texts({.table = result.rows}, "notes"),
              testing::ElementsAre("", AllOf(HasSubstr("column Mg"), HasSubstr("column Si"))));
  EXPECT_THAT(result.notes, Contains(HasSubstr("f.csv, line 3, column Si")));
}

TEST(Read, ValuesThatContradictEachOtherFailTheirRow) {
  const Result result =
      read("heat,Rp02_MPa,Rm_MPa\nA1,200,230\nA2,230,200\nA3,240,210\n", "f.csv").result;
  EXPECT_EQ(result.failed_rows, 2);
  EXPECT_THAT(io::texts({.table = result.rows}, "notes"),
              testing::ElementsAre("", HasSubstr("230 is above"), HasSubstr("240 is above")));
}

TEST(Read, WithNoSoundRowAllCausesAreThrown) {
  EXPECT_THAT(io::error_of([] { std::ignore = read("heat,Mg,Si\nA1,x,0.5\nA2,0.4,y\n", "f.csv"); }),
              AllOf(HasSubstr("line 2, column Mg"), HasSubstr("line 3, column Si")));
}

TEST(Read, APartIsKnownByItsContent) {
  EXPECT_EQ(kind(read(step_bar(), "standard input").result), "part");
  EXPECT_TRUE(is_part("solid a\nfacet normal 0 0 1\nouter loop\n", "-"));
  EXPECT_TRUE(is_part("", "PART.STL"));
  EXPECT_FALSE(is_part("solidification_s,Si\n60,7\n", "-"));
}

TEST(Read, AnOpenMeshHasASizeAndNoVolume) {
  const Result result = read(
                            "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 40 0 0\n"
                            "vertex 0 30 0\nendloop\nendfacet\nendsolid\n",
                            "a.stl")
                            .result;
  EXPECT_NEAR(result.rows.numbers("x_mm")->values[0], 40, 1e-9);
  EXPECT_THAT(result.rows.numbers("volume_mm3")->values[0], testing::IsNan());
  EXPECT_THAT(result.notes, Contains(HasSubstr("not closed")));
  EXPECT_GT(result.failed_rows, 0);
}

}  // namespace
}  // namespace remelt::jobs
