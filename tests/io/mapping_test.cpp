#include "remelt/io/mapping.hpp"

#include "io/reading.hpp"

namespace remelt::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

std::string refused(const std::string& text) {
  return error_of([&] { std::ignore = parse_mapping(text, "m.toml"); });
}

TEST(Mapping, ComesBackAsItWasSaved) {
  const ReadOptions options{
      .renamed = {{"T", "ageing_F"}, {"T", "solution_F"}, {"Öfen \"2\"\n[set] \\", "other"}},
      .constants = {{"ageing_h", "5,5"}},
      .sheet = "März"};
  const ReadOptions back = parse_mapping(to_mapping({}, options), "m.toml");
  EXPECT_EQ(back.renamed, options.renamed);
  EXPECT_EQ(back.constants, options.constants);
  EXPECT_EQ(back.sheet, options.sheet);
}

TEST(Mapping, WhatWasReadWithoutHelpStaysAComment) {
  const std::string text = to_mapping({{"Age temp", "ageing_C", "C", true, true},
                                       {"YS (ksi)", "Rp02_MPa", "ksi", true},
                                       {"two\nlines", "two\nlines"}},
                                      {});
  EXPECT_THAT(text, HasSubstr(R"(# "Age temp" = "ageing_C"  # the unit is assumed)"));
  EXPECT_THAT(text, HasSubstr(R"x(# "YS (ksi)" = "Rp02 (ksi)")x"));
  EXPECT_THAT(parse_mapping(text, "m.toml").renamed, IsEmpty());
}

TEST(Mapping, ItsCommentsReadTheSameOnceTheyAreEntries) {
  const std::string file =
      "Heat No.,Sr (ppm),%Mg,Aging temp (°F),Age time (min),quench rate (K/min),YS (ksi)\n"
      "A1,200,0.4,365,300,600,25\n";
  const Records plain = parsed(file);
  std::string text = to_mapping(plain.headers, {});
  for (std::size_t at = 0; (at = text.find("\n# \"")) != std::string::npos;) text.erase(at + 1, 2);
  const ReadOptions options = parse_mapping(text, "m.toml");
  ASSERT_EQ(options.renamed.size(), 7);
  const Records mapped = parsed(file, options);
  for (const Column& column : plain.table.columns()) {
    EXPECT_EQ(numbers(mapped, column.name), numbers(plain, column.name)) << column.name;
  }
}

TEST(Mapping, IsReadAsAnEditorSavesIt) {
  const ReadOptions options = parse_mapping(
      "\xEF\xBB\xBFremelt_mapping = 1\r\nsheet = 2\r\n[set]\r\nramp_h = 0.5\r\nageing_h = 5\r\n",
      "m.toml");
  EXPECT_EQ(options.sheet, "2");
  EXPECT_THAT(options.constants, ElementsAre(Pair("ramp_h", "0.5"), Pair("ageing_h", "5")));
}

TEST(Mapping, AMistakeIsNamedWithItsLine) {
  EXPECT_THAT(refused("cell_mm = 1\n"), HasSubstr("not a mapping"));
  EXPECT_THAT(refused("heat,Mg\n"), HasSubstr("m.toml, line 1"));
  EXPECT_THAT(refused("remelt_mapping = 2\n"), HasSubstr("version 1"));
  EXPECT_THAT(refused("remelt_mapping = 1\n[colums]\n"), HasSubstr(R"("colums" is unknown)"));
  EXPECT_THAT(refused("remelt_mapping = 1\n[columns]\nRp0.2 = \"Rp02_MPa\"\n"),
              testing::AllOf(HasSubstr("line 3"), HasSubstr("both in quotes")));
}

TEST(Mapping, ServesAFileWithOnlySomeOfItsHeaders) {
  const Grid grid = parse_grid("Heat,oven\nA1,365\n", "f.csv");
  const ReadOptions options{
      .renamed = {{"Proof", "Rp02_MPa"}, {"Oven", "ageing_F"}, {"Oven", "ageing2_F"}}};
  EXPECT_THAT(fitted_to(grid, options).renamed, ElementsAre(Pair("Oven", "ageing_F")));
}

TEST(Mapping, ServesAHeaderOfTwoRows) {
  const Grid grid = parse_grid("Heat,Mg,Ageing,\n,,Temp,Time\nA,0.4,185,30\n", "f.csv");
  const ReadOptions options = fitted_to(grid, {.renamed = {{"Ageing Time", "ageing_min"}}});
  EXPECT_THAT(numbers(interpret(grid, "f.csv", options), "ageing_h"), ElementsAre(0.5));
}

TEST(Mapping, TypedOptionsWinUnderAnySpelling) {
  const ReadOptions both = with_saved(
      {.renamed = {{"oven", "ageing_C"}, {"Up", "ramp_min"}}, .constants = {{"ageing_h", "5"}}},
      {.renamed = {{"Oven", "solution_C"}, {"T", "Rp02_MPa"}, {"T", "Rm_MPa"}},
       .constants = {{"ageing_min", "60"}, {"ramp_h", "1"}, {"Fe", "0.2"}}});
  EXPECT_THAT(both.renamed, ElementsAre(Pair("oven", "ageing_C"), Pair("Up", "ramp_min"),
                                        Pair("T", "Rp02_MPa"), Pair("T", "Rm_MPa")));
  EXPECT_THAT(both.constants, ElementsAre(Pair("ageing_h", "5"), Pair("Fe", "0.2")));
}

}  // namespace
}  // namespace remelt::io
