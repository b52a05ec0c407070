#include "remelt/plan/standards.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "remelt/core/error.hpp"
#include "remelt/plan/conformity.hpp"

namespace remelt::plan {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using enum Conformity;

Standards with(const std::string& table) {
  Standards standards;
  standards.override_with(io::parse_grid(table, "own.csv"), "own.csv");
  return standards;
}

std::array<double, 2> minima(const SpecRequest& request, const Standards& standards = {}) {
  return standards.find(request).strength.min;
}

/// Of a sound 6060, with these cells changed or added.
Conformity judged(const std::map<std::string, std::string>& changes,
                  const std::string& spec = "6060", const Standards& standards = {}) {
  std::map<std::string, std::string> cells = changes;
  cells.insert({{"Si", "0.55"}, {"Fe", "0.2"}, {"Cu", "0.01"}, {"Mn", "0.03"}});
  cells.insert({{"Mg", "0.5"}, {"Cr", "0.01"}, {"Zn", "0.01"}, {"Ti", "0.01"}});
  std::string headers = "heat";
  std::string row = "\n1";
  for (const auto& [symbol, cell] : cells) {
    headers += "," + symbol;
    row += "," + cell;
  }
  const io::Records records = io::parse_records(headers + row, "h.csv");
  return AnalysisCheck(standards.find({spec}).alloy.value_or(Alloy{}), records).judge(0);
}

TEST(Standards, TheEditionAndTheWallChooseTheMinima) {
  EXPECT_THAT(minima({"6060-T66", 4, "2008"}), ElementsAre(150, 195));
  EXPECT_THAT(minima({"6060-T66", 3, "2008"}), ElementsAre(160, 215));
  EXPECT_THAT(minima({"6060-T66", 4, "EN 755-2:2016"}), ElementsAre(160, 215));
  EXPECT_THAT(minima({"6060-T66", 5.1}), ElementsAre(150, 195));
  EXPECT_THAT(minima({"6063-T6", 4}), ElementsAre(170, 215));
  EXPECT_THAT(minima({"6063-T6", 4, "US"}),
              ElementsAre(DoubleNear(172.37, 0.01), DoubleNear(206.84, 0.01)));
  EXPECT_THAT(minima({.name = "EN AC-42100 T6", .form = "sand"}), ElementsAre(190, 230));
  EXPECT_THAT(minima({.name = "6060-T66", .min_rp02 = 180}), ElementsAre(180, 215));
  EXPECT_THAT(Standards().find({"6016-T4", 0.4}).strength.max, ElementsAre(140, 250));
  EXPECT_NEAR(Standards().find({"6063-T52", 25.4}).strength.max[0], 172.37, 0.01);
}

TEST(Standards, WhatIsLeftOpenIsTheStrictestAndIsSaid) {
  const Specification spec = Standards().find({"6060-T66", 4});
  EXPECT_THAT(spec.strength.min, ElementsAre(160, 215));
  EXPECT_THAT(spec.strength.standard, HasSubstr("2016"));
  EXPECT_THAT(spec.notes, Contains(HasSubstr("150/195")));
  EXPECT_THAT(spec.notes, Contains(HasSubstr("; an edition would choose")));
  EXPECT_THAT(Standards().find({"6082-T6"}).notes, Contains(HasSubstr("; a wall would choose")));
  EXPECT_THAT(minima({"6082-T6"}), ElementsAre(260, 310));
  EXPECT_THAT(Standards().find({"6082-T6", 4, "2016"}).notes, Contains(HasSubstr("no edition")));
}

TEST(Standards, ReadsNamesAsPeopleWriteThem) {
  for (const char* name : {"EN AW-6060 T66", "aa6060t66", "EN AW-6060 [AlMgSi] T66", "6060–T66"}) {
    EXPECT_EQ(Standards().find({name}).name, "6060-T66");
  }
  EXPECT_EQ(Standards().find({"A356-T6"}).name, "A356.0-T6");
  for (const SpecRequest& request : std::vector<SpecRequest>{
           {"6005-T6"}, {"6060-T7"}, {"6060-T66", 30}, {"6060-T66", 8, "2016"}, {"6060-T6", 0}}) {
    EXPECT_THROW(std::ignore = Standards().find(request), InputError) << request.name;
  }
}

TEST(Standards, WallsOfOneBandHaveTheSameMinima) {
  const Standards standards;
  const auto all = [&](double wall) {
    std::vector<std::array<double, 2>> found;
    for (const Alloy& alloy : standards.alloys()) {
      for (const auto& spec : standards.tempers_of(alloy, {.wall_mm = wall})) {
        found.push_back(spec.strength.min);
      }
    }
    return found;
  };
  for (int tenths = 1; tenths < 300; ++tenths) {
    const double thin = tenths / 10.0;
    const double thick = (tenths + 1) / 10.0;
    EXPECT_TRUE(standards.band_of(thin) != standards.band_of(thick) || all(thin) == all(thick));
  }
}

TEST(Conformity, IsJudgedAfterRounding) {
  EXPECT_EQ(judged({{"Mg", "0.649"}, {"Fe", "0.304"}}), conforms);
  EXPECT_EQ(judged({{"Mg", "0.651"}}), fails);
  EXPECT_EQ(judged({{"Fe", "0.306"}}), fails);
  EXPECT_EQ(judged({{"Fe", "0.096"}}), conforms);
  EXPECT_EQ(judged({{"Fe", "0.094"}}), fails);
  EXPECT_EQ(judged({{"Cu", "0.105"}}), conforms);
  EXPECT_EQ(judged({{"Zn", "0.155"}}), fails);
  EXPECT_EQ(judged({{"Si", "7"}, {"Mg", "0.3"}}, "A356.0"), conforms);
  EXPECT_EQ(judged({{"Si", "7"}, {"Mg", "0.3"}, {"Fe", "0.21"}}, "A356.0"), fails);
}

TEST(Conformity, CoversSumsOthersAndIngots) {
  EXPECT_EQ(judged({}, "6005A"), fails);
  EXPECT_EQ(judged({{"Mn", "0.11"}}, "6005A"), conforms);
  EXPECT_EQ(judged({{"Mn", "0.35"}, {"Cr", "0.2"}}, "6005A"), fails);
  EXPECT_EQ(judged({{"Ni", "0.06"}}), fails);
  EXPECT_EQ(judged({{"Ni", "0.04"}, {"Pb", "0.04"}, {"V", "0.04"}, {"Al", "98"}}), conforms);
  EXPECT_EQ(judged({{"Ni", "0.04"}, {"Pb", "0.04"}, {"V", "0.04"}, {"Sn", "0.04"}}), fails);
  const std::map<std::string, std::string> melt{{"Si", "9"}, {"Cu", "3"}, {"Fe", "1.2"},
                                                {"Ni", "0"}, {"Pb", "0"}, {"Sn", "0"}};
  EXPECT_EQ(judged(melt, "EN AC-46000"), conforms);
  EXPECT_EQ(judged(melt, "EN AB-46000"), fails);
}

TEST(Conformity, TakesNoUnknownAsConforming) {
  EXPECT_EQ(judged({{"Zn", ""}}), incomplete);
  EXPECT_EQ(judged({{"Zn", ""}, {"Cu", "0.2"}}), fails);
  EXPECT_EQ(judged({{"Zn", "<0.01"}, {"Ni", ""}}), conforms);
  EXPECT_EQ(judged({{"Zn", "<0.2"}}), incomplete);
  EXPECT_EQ(judged({{"Zn", ">0.1"}}), incomplete);
  EXPECT_EQ(judged({{"Zn", ">0.2"}}), fails);
  EXPECT_EQ(judged({{"Zn", "0.05-0.2"}}), incomplete);
  EXPECT_EQ(judged({{"Fe", "<0.05"}}), fails);
  EXPECT_EQ(judged({{"Ni", "error"}}), incomplete);
}

TEST(OwnStandards, TightenAnAlloyInAnyLayoutAndAreNotRounded) {
  for (const char* table : {
           "alloy,Fe,Mg\n6060,0.22,0.45-0.55\n",
           "Our limits\n\nLegierung;Fe max (%);Mg min;Mg max\nEN AW-6060;0,22;0,45;0,55\n",
           "alloy,element,min_wt_pct,max_wt_pct\n6060,Fe,,0.22\n,Mg,0.45,0.55\n",
           "alloy,element,min,max,unit\n6060,Fe,,2200,ppm\n6060,Mg,0.45,0.55,%\n",
           "Grade,Fe ppm,Mg\n6060,≤2200,0.45–0.55 %\n",
       }) {
    const Standards own = with(table);
    EXPECT_EQ(judged({{"Fe", "0.22"}}, "6060", own), conforms) << table;
    EXPECT_EQ(judged({{"Fe", "0.221"}}, "6060", own), fails) << table;
    EXPECT_EQ(judged({{"Mg", "0.44"}}, "6060", own), fails) << table;
    EXPECT_EQ(judged({{"Fe", "0.05"}}, "6060", own), fails) << table;
    EXPECT_EQ(judged({{"Cu", "0.2"}}, "6060", own), fails) << table;
  }
  EXPECT_EQ(judged({{"Fe", "0.25"}}), conforms);
}

TEST(OwnStandards, ReplaceATemper) {
  for (const char* table : {
           "alloy,temper,wall_over,wall_up_to,Rp02_min,Rm_min\n6060,T66,,3,175,220\n,,3,8,170,"
           "210\n",
           "Spec;Wall (mm);Rp0,2 min [N/mm²];Rm\n6060-T66;≤3;175;220\n6060 T66;3-8;170;210\n",
       }) {
    const Standards own = with(table);
    EXPECT_THAT(minima({"6060-T66", 3}, own), ElementsAre(175, 220)) << table;
    EXPECT_THAT(minima({"6060-T66", 4}, own), ElementsAre(170, 210)) << table;
    EXPECT_THAT(minima({"6060-T6", 3}, own), ElementsAre(150, 190)) << table;
    EXPECT_THROW(minima({"6060-T66", 9}, own), InputError) << table;
  }
  const Standards both = with("spec,Fe,Rp02,Colour\n6060-T66,0.22,170,red\n");
  EXPECT_EQ(judged({{"Fe", "0.25"}}, "6060-T66", both), fails);
  EXPECT_EQ(judged({{"Cu", "0.2"}}, "6060-T66", both), fails);
  EXPECT_EQ(judged({{"Fe", "0.25"}}, "6060-T6", both), conforms);
  EXPECT_THAT(both.find({"6060-T66"}).notes, Contains(HasSubstr("Colour")));
}

TEST(OwnStandards, NameWhatIsWrong) {
  for (const auto& [table, message] : std::map<std::string, std::string>{
           {"heat,Mg\n1,0.5\n", "column \"alloy\""},
           {"alloy,colour\n6060,red\n", "no limits and no minima"},
           {"alloy,Fe\n6060,0,22\n", "no header"},
           {"alloy,Mg\n6060,lots\n", "line 2, column"},
           {"alloy,Mg min,Mg max\n6060,0.6,0.4\n", "minimum is above"},
           {"alloy,Fe\n6060,0.2\n6060,0.3\n", "another limit"},
           {"alloy,temper,Rp02,Rm\n6063,T6,25,30\n", "ksi"},
           {"alloy,element,max\n6060,Xx,0.1\n", "give a symbol"}}) {
    EXPECT_THAT([&] { with(table); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace remelt::plan
