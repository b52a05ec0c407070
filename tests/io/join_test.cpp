#include "remelt/io/join.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "io/reading.hpp"
#include "remelt/core/units.hpp"
#include "remelt/io/similar_names.hpp"

namespace remelt::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;

constexpr std::string_view analyses = "heat,Mg,Si\n0417,0.47,0.44\n0418,0.35,0.46\n";

/// Of the files a.csv, b.csv and so on.
Records join_all(const std::vector<std::string_view>& files, const JoinOptions& options = {}) {
  std::vector<Records> all;
  all.reserve(files.size());
  for (const std::string_view file : files) {
    all.push_back(parse_records(file, static_cast<char>('a' + all.size()) + std::string(".csv"),
                                {.every_row = true}));
  }
  return join(all.front(), std::span(all).subspan(1), options);
}

std::vector<std::size_t> failed(const Records& records) {
  std::vector<std::size_t> rows;
  for (const auto& [row, fault] : records.faults) rows.push_back(row);
  return rows;
}

TEST(Join, TestsLeadWhicheverFileComesFirst) {
  const std::string_view cycles = "heat,ageing_C,ageing_h\n0418,175,8\n0417,185,5\n";
  const std::string_view tests = "heat,Rp02_MPa\n0418,140\n0417,171\n0417,174\n";
  std::vector files{analyses, cycles, tests};
  std::ranges::sort(files);
  do {
    const Records joined = join_all(files);
    EXPECT_THAT(texts(joined, "heat"), ElementsAre("0418", "0417", "0417"));
    EXPECT_THAT(numbers(joined, "Mg"), ElementsAre(0.35, 0.47, 0.47));
    EXPECT_THAT(numbers(joined, "ageing_h"), ElementsAre(8, 5, 5));
    EXPECT_THAT(numbers(joined, "Rp02_MPa"), ElementsAre(140, 171, 174));
    EXPECT_THAT(failed(joined), IsEmpty());
  } while (std::ranges::next_permutation(files).found);
}

TEST(Join, ListsWhatDidNotMatchOnBothSides) {
  const Records joined = join_all({"heat,Rp02_MPa\n0417,171\n0500,150\n,160\n", analyses});
  EXPECT_THAT(numbers(joined, "Mg"), ElementsAre(0.47, IsNan(), IsNan()));
  EXPECT_THAT(failed(joined), ElementsAre(1, 2));
  EXPECT_THAT(remarks(joined), HasSubstr(R"(in a.csv but not in b.csv: "0500")"));
  EXPECT_THAT(remarks(joined), HasSubstr(R"(in b.csv but not in a.csv, so not used: "0418")"));
}

TEST(Join, ASimilarNameIsOfferedAndTakenOnlyOnRequest) {
  const std::string_view tests = "specimen,Rp02_MPa\n417-A,171\n417-B,174\n418-A,137\n";
  const Records exact = join_all({tests, analyses});
  EXPECT_THAT(failed(exact), ElementsAre(0, 1, 2));
  EXPECT_THAT(numbers(exact, "Mg"), testing::Each(IsNan()));
  EXPECT_THAT(remarks(exact),
              HasSubstr(R"("417-A" matches no heat in b.csv exactly, but is like "0417")"));
  const Records loose = join_all({tests, analyses}, {.loose = true});
  EXPECT_THAT(failed(loose), IsEmpty());
  EXPECT_THAT(texts(loose, "heat"), ElementsAre("0417", "0417", "0418"));
  EXPECT_THAT(texts(loose, "specimen"), ElementsAre("417-A", "417-B", "418-A"));
  EXPECT_THAT(remarks(loose), HasSubstr(R"("418-A" as "0418")"));
}

TEST(Join, SpellingsOfOneHeatBecomeOneGroup) {
  const Records joined = join_all({"heat,Rm_MPa\n417,213\n0417,216\n", analyses}, {.loose = true});
  EXPECT_THAT(texts(joined, "heat"), ElementsAre("0417", "0417"));
  EXPECT_THAT(texts(joined, "heat_input"), ElementsAre("417", "0417"));
}

TEST(Join, ANameLikeTwoHeatsIsNeverTaken) {
  const Records joined =
      join_all({"heat,Rm_MPa\nG-2304,213\n", "heat,Mg\nG-2304 furnace,0.221\nG-2304 ladle,0.342\n"},
               {.loose = true});
  EXPECT_THAT(failed(joined), ElementsAre(0));
  EXPECT_THAT(remarks(joined), HasSubstr(R"("G-2304 furnace" or "G-2304 ladle")"));
}

TEST(Join, TwoRowsForAHeatServeOnlyIfTheyAgree) {
  const Records joined =
      join_all({"heat,Rm_MPa\nA1,213\nA2,190\n",
                "heat,Operator,ageing_h\nA1,Kim,5\nA1,Lee,5\nA2,Kim,5\nA2,Kim,8\n"});
  EXPECT_THAT(numbers(joined, "ageing_h"), ElementsAre(5, IsNan()));
  EXPECT_THAT(texts(joined, "Operator"), ElementsAre("", ""));
  EXPECT_THAT(failed(joined), ElementsAre(1));
  EXPECT_THAT(remarks(joined), HasSubstr("line 4 and line 5 differ in ageing_h"));
}

TEST(Join, ALoadTellsTheCyclesOfAHeatApart) {
  const Records joined = join_all({"heat,Load No.,Rm_MPa\nA1,L2,213\nA1,L1,190\nA1,,200\n",
                                   "heat,load,ageing_h\nA1,L1,5\nA1,L2,8\n"});
  EXPECT_THAT(numbers(joined, "ageing_h"), ElementsAre(8, 5, IsNan()));
  EXPECT_THAT(failed(joined), ElementsAre(2));
}

TEST(Join, ListsALoadThatNoTestUsed) {
  const Records joined =
      join_all({"heat,load,Rm_MPa\nA1,L2,213\n", "heat,load,ageing_h\nA1,L1,5\nA1,L2,8\n"});
  EXPECT_THAT(remarks(joined), HasSubstr(R"x(not used: "A1" (from line 2))x"));
}

TEST(Join, TheCycleOfAnotherLoadIsAFault) {
  const Records joined =
      join_all({"heat,load,Rm_MPa\nA1,L2,213\n", "heat,load,ageing_h\nA1,L1,5\n"});
  EXPECT_THAT(failed(joined), ElementsAre(0));
}

TEST(Join, OvenRecordsWithoutHeatsAreJoinedByLoad) {
  const Records joined = join_all({"heat,Rm_MPa\nA1,213\nA2,190\n", "load,ageing_h\nL1,5\nL2,8\n",
                                   "heat,load\nA1,L2\nA2,L1\n"});
  EXPECT_THAT(numbers(joined, "ageing_h"), ElementsAre(8, 5));
  EXPECT_THAT(failed(joined), IsEmpty());
}

TEST(Join, ACycleMayListTheHeatsOfItsLoad) {
  const Records joined =
      join_all({"heat,Rm_MPa\n418,213\n417,190\n419,200\n5+1,200\n420,200\n",
                "heat,ageing_h\n\"417, 418\",5\n5+1,6\n\"419, top\",7\n421 & 420,oops\n"});
  EXPECT_THAT(numbers(joined, "ageing_h"), ElementsAre(5, 5, IsNan(), 6, IsNan()));
  EXPECT_THAT(failed(joined), ElementsAre(2, 4));
  EXPECT_THAT(remarks(joined), HasSubstr("b.csv, line 5, column ageing_h"));
}

TEST(Join, AColumnInBothFillsGapsAndMustAgree) {
  const Records joined = join_all({"heat,Mg,Rm_MPa\n0417,,213\n0418,0.40,183\n", analyses});
  EXPECT_THAT(numbers(joined, "Mg"), ElementsAre(0.47, 0.40));
  EXPECT_THAT(failed(joined), ElementsAre(1));
  EXPECT_THAT(remarks(joined), HasSubstr(R"("0.4", but b.csv, line 3 has "0.35")"));
}

TEST(Join, OtherTextThatDiffersIsKeptTwice) {
  const Records joined = join_all({"heat,Who,Rm_MPa\nA1,Kim,213\n", "heat,Who,Mg\nA1,Lee,0.4\n"});
  EXPECT_THAT(texts(joined, "Who"), ElementsAre("Kim"));
  EXPECT_THAT(texts(joined, "Who_b"), ElementsAre("Lee"));
}

TEST(Join, FaultsAndBoundsComeAlong) {
  const Records joined =
      join_all({"heat,Rm_MPa\nA2,213\nA1,190\n", "heat,Mg,Pb\nA1,oops,0.002\nA2,0.4,<0.001\n"});
  ASSERT_THAT(failed(joined), ElementsAre(1));
  EXPECT_EQ(joined.faults.begin()->second.column, "Mg");
  EXPECT_THAT(remarks(joined), HasSubstr("b.csv, line 2, column Mg"));
  EXPECT_EQ(joined.qualifiers.at("Pb").at(0).kind, Qualifier::Kind::below);
}

TEST(Join, ATableThatNamesNoHeatsIsRefused) {
  EXPECT_THAT(error_of([] { join_all({analyses, "ageing_C,ageing_h\n185,5\n"}); }),
              HasSubstr("b.csv: tables are joined by heat number"));
  EXPECT_THAT(error_of([] { join_all({"heat,temper\nA1,T6\n", "temper,Mg\nT6,0.4\n"}); }),
              HasSubstr("b.csv: tables are joined by heat number"));
}

TEST(Join, ShuffledRowsFindTheirOwnHeatAndNoNeighbour) {
  std::mt19937 random(1);
  std::vector<int> heats(300);
  std::ranges::generate(heats, [next = 1]() mutable { return next++; });
  std::string tests = "specimen,Rm_MPa\n";
  for (const int heat : heats) tests += fmt::format("{}-{},200\n", heat, 1 + (random() % 12));
  std::ranges::shuffle(heats, random);
  std::string cycles = "heat,ageing_h\n";
  for (const int heat : heats) {
    if (heat % 7 != 0) cycles += fmt::format("H{:04},{}\n", heat, heat);
  }
  const std::vector<double> hours = numbers(join_all({tests, cycles}, {.loose = true}), "ageing_h");
  ASSERT_EQ(hours.size(), heats.size());
  for (int heat = 10; heat <= 300; ++heat) {
    EXPECT_EQ(value_or(hours[heat - 1], 0), heat % 7 == 0 ? 0 : heat);
  }
}

TEST(Join, HeatsOfTwoSeriesDoNotShareOneAnalysis) {
  const Records joined =
      join_all({"heat,Rm_MPa\n25-0417,200\n26-0417,210\n26-0418-A,190\n26-0418-B,191\n", analyses},
               {.loose = true});
  EXPECT_THAT(numbers(joined, "Mg"), ElementsAre(IsNan(), IsNan(), 0.35, 0.35));
  EXPECT_THAT(remarks(joined), HasSubstr(R"(is like "0417", as is "26-0417")"));
}

TEST(Join, ASpecimenIsNotTakenForTheHeatOfItsNumber) {
  const std::string_view both = "heat,specimen,Mg\n1,2,0.5\n2,1,0.6\n";
  EXPECT_THAT(numbers(join_all({both, "specimen,ageing_h\n1,4\n2,8\n"}), "ageing_h"),
              ElementsAre(8, 4));
  const Records tests =
      join_all({"specimen,Rm_MPa\n1,200\n2,280\n", both, "heat,ageing_h\n1,4\n2,8\n"});
  EXPECT_THAT(texts(tests, "heat"), ElementsAre("2", "1"));
  EXPECT_THAT(numbers(tests, "Mg"), ElementsAre(0.6, 0.5));
  EXPECT_THAT(numbers(tests, "ageing_h"), ElementsAre(8, 4));
}

TEST(Join, TheSpecimensOfAHeatKeepTheirOwnValues) {
  const std::string_view tests = "heat,specimen,Rm_MPa\nA,1,200\nA,2,210\n";
  EXPECT_THAT(numbers(join_all({tests, "heat,specimen,ageing_h\nA,2,8\nA,1,4\n"}), "ageing_h"),
              ElementsAre(4, 8));
  EXPECT_THAT(numbers(join_all({tests, "heat,specimen,Mg\nA,1,0.4\n"}), "Mg"),
              ElementsAre(0.4, 0.4));
  const Records joined = join_all({tests, "heat,specimen,Rp02_MPa\nA,1,180\n"});
  EXPECT_THAT(numbers(joined, "Rp02_MPa"), ElementsAre(180, IsNan()));
  EXPECT_THAT(failed(joined), ElementsAre(1));
}

TEST(Join, TwoSpecsForAHeatAreAFault) {
  EXPECT_THAT(failed(join_all({"heat,spec\nA,6060-T6\n", "heat,spec\nA,6060-T66\n"})),
              ElementsAre(0));
  EXPECT_THAT(failed(join_all({"heat,Mg\nA,0.4\n", "heat,spec\nA,6060-T6\nA,6060-T66\n"})),
              ElementsAre(0));
}

TEST(Join, AConstantReplacesTheColumnOfEveryTable) {
  for (const std::string_view other :
       {"heat,ageing_h\n0417,4\n0418,x\n", "heat,ageing_h,Rm_MPa\n0417,4,200\n0418,x,190\n"}) {
    const Records joined =
        join(parsed(analyses, {.constants = {{"ageing_h", "5"}}}), std::vector{parsed(other)});
    EXPECT_THAT(numbers(joined, "ageing_h"), ElementsAre(5, 5));
    EXPECT_THAT(failed(joined), IsEmpty());
  }
}

bool alike(std::string_view a, std::string_view b) {
  SimilarNames names;
  names.add(b);
  return !names.like(a).empty();
}

TEST(SimilarNames, ZerosCasePunctuationAndOneAffixDoNotCount) {
  for (const char* name : {"417", "0417-A", "417/2", "417 b", "H0417", "26-0417", "H417-T1"}) {
    EXPECT_TRUE(alike(name, "0417")) << name;
    EXPECT_TRUE(alike("0417", name)) << name;
  }
  EXPECT_TRUE(alike("g2304", "G-2304"));
}

TEST(SimilarNames, OtherNumbersAndOtherAffixesDo) {
  for (const auto& [a, b] : {std::pair{"4170", "0417"},
                             {"0418", "0417"},
                             {"417-1", "1"},
                             {"26-0417", "26"},
                             {"A417", "B417"},
                             {"417-A", "417-B"},
                             {"41-7", "417"},
                             {"?", "!"}}) {
    EXPECT_FALSE(alike(a, b)) << a << " and " << b;
  }
}

}  // namespace
}  // namespace remelt::io
