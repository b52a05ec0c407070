#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "io/reading.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/render.hpp"

namespace remelt::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

TEST(Records, ADegreeSignCountsInAnyCodePage) {
  for (const std::string sign : {"\xB0", "\xBA", "\xF8", "\xA7", "\xA1", "\xBC", "˚"}) {
    const Records records = parsed(fmt::format("N{0} colada;Mg;Ageing {0}F\n7;0.5;365\n", sign));
    EXPECT_THAT(numbers(records, "ageing_C"), testing::ElementsAre(testing::DoubleNear(185, 1e-9)))
        << names(records);
    EXPECT_THAT(texts(records, "heat"), testing::ElementsAre("7")) << names(records);
  }
}

TEST(Reading, LayoutDoesNotChangeTheTable) {
  for (const std::string_view file : {
           "heat,Mg\n0417,0.47\nB,1.5\n",
           "heat,Mg\r\n0417,0.47\r\nB,1.5",
           "heat,Mg\r0417,0.47\rB,1.5\r",
           "\xEF\xBB\xBFheat;Mg\n0417;0,47\nB;1,5\n",
           "sep=|\nheat|Mg\n0417|0.47\nB|1.5\n",
           "heat\tMg\n0417\t0,47\nB\t1,5\n",
           "heat,Mg\n0417,\"0,47\"\nB,\"1,5\"\n",
           " heat , \"Mg\" \n0417\u00A0, 0.47\n\"B\",\u00A01.5 \n",
           "heat,Mg,,\n\n0417,0.47,,\n,,,\n  \nB,1.5,,\n,,,\n",
           "heat,Mg\n0417,0.47,\nB,1.5,\n",
           "Report; May, June\n# Source: lab\n\nheat,Mg\n0417,0.47\n# checked\nB,1.5\n",
           "heat,Mg\n,(ppm)\n0417,4700\nheat,Mg\n,(ppm)\nB,\"15,000.0\"\n",
           "Mg,heat\n0.47%,0417\n1.5 wt%,B\n0.98,Mean\n0.7,SD\n",
       }) {
    SCOPED_TRACE(file);
    const Records records = parsed(file);
    EXPECT_EQ(records.table.columns().size(), 2);
    EXPECT_THAT(texts(records, "heat"), ElementsAre("0417", "B"));
    EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.47, 1.5));
    EXPECT_TRUE(records.faults.empty()) << remarks(records);
  }
}

TEST(Reading, Encodings) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string_view("Aging temp (\xB0"
                                       "F)\n365\n"))
    utf16 += {c, '\0'};
  for (const std::string& file : {utf16,
                                  std::string("Aging temp (\xB0"
                                              "F)\n365\n"),
                                  std::string("Aging temp (°F)\n365\n")}) {
    EXPECT_THAT(numbers(parsed(file), "ageing_C"), ElementsAre(185));
  }
  EXPECT_THAT(texts(parsed("Mg,n\n1,\U0001F44D\n"), "n"), ElementsAre("\U0001F44D"));
  EXPECT_THAT(numbers(parsed("Rm [N/mm\xB2]\n240\n"), "Rm_MPa"), ElementsAre(240));
  EXPECT_THAT(numbers(parsed("heat,SDAS (\xB5m)\nA,30\n"), "sdas_measured_um"), ElementsAre(30));
  std::string late = "Mg,shift\n";
  for (int row = 0; row < 50'000; ++row) late += "1,day\n";
  EXPECT_EQ(texts(parsed(late + "1,Früh\n"), "shift").back(), "Früh");
  EXPECT_EQ(texts(parsed(late + "1,Fr\xFCh\n"), "shift").back(), "Früh");
}

TEST(Reading, RefusalsNameTheCause) {
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "empty"},
           {"Mg,Si\n", "no rows"},
           {"PK\x03\x04", ".xlsx"},
           {"\xD0\xCF\x11\xE0", ".xls)"},
           {"%PDF-1.7", "PDF"},
           {"\xEF\xBB\xBF<?xml version", "XML"},
           {std::string("Mg\n1\0", 5), "line 2: a zero byte"},
           {"Mg,n\n1,a\n2,\"b\n3,c\n", "line 3: a quote"},
           {"Mg,n\n1,\"b\n3,\"c\"\n", "line 2: a quote"},
           {"Mg,%MG\n1,2\n", "both give Mg"},
           {"Mg (at%)\n1\n", "wt%, ppm"},
           {"Rm_kgf\n1\n", "MPa"},
           {"Aging temp [Re]\n1\n", "unit is unknown"},
           {"Mg,ageing_C\n%,F\n1,365\n", "two units differ"},
           {std::string(2000, ',') + "Mg\n1\n", "2000 columns"},
       }) {
    EXPECT_THAT(refusal(file), HasSubstr(cause)) << file;
  }
}

TEST(Reading, HeadersAndUnits) {
  struct Case {
    std::string_view header, cell, column;
    double value;
  };
  for (const auto& [header, cell, column, value] : std::vector<Case>{
           {"%Mg", "0.5", "Mg", 0.5},
           {"SI (wt.%)", "0.5", "Si", 0.5},
           {"B ppm", "15", "B", 0.0015},
           {"Pb", "<0.001", "Pb", 0.0005},
           {"aging_C", "185 °C", "ageing_C", 185},
           {"Ageing K", "458.15", "ageing_C", 185},
           {"ageing_min", "90", "ageing_h", 1.5},
           {"AGEING_H", "30 min", "ageing_h", 0.5},
           {"Ageing time", "5:30", "ageing_h", 5.5},
           {"ramp_h", "00:45:00", "ramp_h", 0.75},
           {"Wall thickness (in)", "0.125", "wall_mm", 3.175},
           {"Pb", "0.05 max", "Pb", 0.025},
           {"Ageing2 H", "2", "ageing2_h", 2},
           {"natural ageing (days)", "2", "natural_ageing_h", 48},
           {"Rp0,2 [N/mm²]", "240", "Rp02_MPa", 240},
           {"YS (ksi)", "10", "Rp02_MPa", 68.9475729317},
           {"UTS in psi", "10 000", "Rm_MPa", 68.9475729317},
           {"prestrain", "2%", "prestrain", 0.02},
           {"Quench rate (K/min)", "120", "quench_K_s", 2},
           {"T_C", "\u221218", "T_C", -18},
           {"number_density_m3", "1,5E+22", "number_density_m3", 1.5e22},
       }) {
    EXPECT_THAT(numbers(parsed(fmt::format("heat;{}\nA;{}\n", header, cell)), column),
                ElementsAre(value))
        << header;
  }
  EXPECT_THAT(remarks(parsed("ageing_F\n365\n")), HasSubstr("converted from F to C"));
  EXPECT_THAT(remarks(parsed("YS\n260\n")), HasSubstr("no unit is given; read as MPa"));
}

TEST(Reading, OtherColumnsPassThrough) {
  for (const std::string_view header :
       {"Rp02_pred", "Rp02_physics", "Rm_low", "Rm (min)", "Mg/Si", "Mg max", "p_pass", "b (mm)",
        "Time", "Yield (%)", "min ageing time", "mean_radius_lo", "heat treatment"}) {
    EXPECT_THAT(texts(parsed(fmt::format("Si,{}\n1,01.50\n", header)), header),
                ElementsAre("01.50"))
        << header;
  }
  EXPECT_EQ(names(parsed("Heat No.,x,,x\n1,2,3,4\n")), "heat|x|column_3|x_column_4|");
  EXPECT_THAT(texts(parsed("by,Mg\nMax,1\nSD,2\n"), "by"), ElementsAre("Max", "SD"));
}

TEST(Reading, ShippedTablesAreClean) {
  for (const std::string_view file : {"data/measurements/tem.csv", "examples/simulated_plant.csv",
                                      "data/measurements/tensile_open.csv"}) {
    EXPECT_EQ(remarks(parsed(embedded_file(file))), "") << file;
  }
}

TEST(Reading, BadCellsAreFaultsAndAreKept) {
  for (const std::string_view cell :
       {"about 1", "NaN", "inf", "#N/A", "#DIV/0!", "1e999", "0.3-0.9", "1 F"}) {
    const Records records = parsed(fmt::format("Mg,n\n1,\"a\nb\"\n{},c\nn.a.,d\n-,e\n", cell));
    EXPECT_THAT(numbers(records, "Mg"), ElementsAre(1, IsNan(), IsNan(), IsNan()));
    EXPECT_EQ(records.table.numbers("Mg")->unreadable.at(1), cell);
    EXPECT_EQ(records.faults.size(), 1);
    EXPECT_THAT(remarks(records), HasSubstr(fmt::format("line 4, column Mg: \"{}\"", cell)));
  }
}

TEST(Reading, RaggedRowsAreFaults) {
  const Records records = parsed("heat,Mg,Si\nA,0.4,0.5\nB,0,47,0.6\nC,0.4\nD,0,47,\nE,1,\n");
  EXPECT_THAT(texts(records, "heat"), ElementsAre("A", "B", "C", "D", "E"));
  EXPECT_THAT(records.faults, ElementsAre(testing::Key(1), testing::Key(2), testing::Key(3)));
  EXPECT_THAT(remarks(records),
              HasSubstr("line 3: 4 fields where the header has 3; left over: \"0.6\""));
}

TEST(Reading, OtherNumbersSettleADoubtfulMark) {
  EXPECT_THAT(numbers(parsed("Mg;ageing_h\n0,5;1.234\n"), "ageing_h"), ElementsAre(1234));
  EXPECT_THAT(numbers(parsed("Mg;ageing_h\n0,5;1,234\n"), "ageing_h"), ElementsAre(1.234));
  EXPECT_THAT(numbers(parsed("Mg,ageing_h\n0.5,\"1,234\"\n"), "ageing_h"), ElementsAre(1234));
  EXPECT_THAT(numbers(parsed("Mg,ageing_h\n1,1.234\n"), "ageing_h"), ElementsAre(1.234));
  EXPECT_THAT(remarks(parsed("Mg;ageing_h\n1;1.234\n")), HasSubstr("decimal mark or a thousands"));
}

TEST(Reading, Options) {
  const Records records = parsed("Oven,Soak (min),Mg\n365,90,x\n",
                                 {{{"OVEN", "ageing_F"}, {"soak (min)", "ageing time"}},
                                  {{"mg", "0,5"}, {"ramp_min", "30"}, {"alloy", "6060"}}});
  EXPECT_EQ(names(records), "ageing_C|ageing_h|Mg|ramp_h|alloy|");
  EXPECT_THAT(numbers(records, "ageing_C"), ElementsAre(185));
  EXPECT_THAT(numbers(records, "ageing_h"), ElementsAre(1.5));
  EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.5));
  EXPECT_THAT(numbers(records, "ramp_h"), ElementsAre(0.5));
  EXPECT_TRUE(records.faults.empty());
  EXPECT_THAT(refusal("Mg\n1\n", {.renamed = {{"Oven", "ageing_C"}}}), HasSubstr("\"Oven\""));
  EXPECT_THAT(refusal("Mg\n1\n", {.constants = {{"Si", "x"}}}), HasSubstr("--set Si: \"x\""));
  EXPECT_THAT(
      error_of([&] { records.require({"Si", "Mg", "Fe"}); }),
      testing::AllOf(HasSubstr("columns Si, Fe"), HasSubstr("\"alloy\""), HasSubstr("--map")));
}

TEST(NumberText, Parses) {
  for (const std::string_view text :
       {"1234.5", "1,234.5", "1.234,5", "1\u00A0234,5", "1'234.5", "+1.2345e3", "１２３４．５"}) {
    EXPECT_EQ(parse_number(text), 1234.5) << text;
  }
  for (const std::string_view text :
       {"", ".", "-", "1,234", "1.2.3", "12,34.5", "1 2", "0x10", "--1"}) {
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
  }
}

TEST(ReadingProperty, OrderCaseSeparatorMarkAndUnitChangeNothing) {
  struct Form {
    std::string_view header;
    double scale = 1, shift = 0;
  };
  const std::vector<std::vector<Form>> forms{
      {{"Mg"}, {"% Mg"}, {"Mg (ppm)", 1e4}},
      {{"ageing_C"}, {"Aging temp (°F)", 1.8, 32}, {"ageing_K", 1, 273.15}},
      {{"ageing_h"}, {"ageing_min", 60}, {"Ageing time [s]", 3600}},
      {{"Rp02_MPa"}, {"Rp0,2 MPa"}, {"YS (GPa)", 1e-3}}};
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const char separator = ",;\t|"[random() % 4];
    const char mark = ".,"[random() % 2];
    std::vector<std::size_t> order{0, 1, 2, 3};
    std::ranges::shuffle(order, random);
    std::vector<std::vector<double>> truth(4);
    std::vector<std::string> lines(4);
    for (const std::size_t column : order) {
      const Form& form = forms[column][random() % 3];
      for (std::string& line : lines) {
        std::string cell(form.header);
        if (&line != lines.data()) {
          const double value = truth[column].emplace_back((1 + random() % 30000) / 100.0);
          cell = fmt::format("{:.5f}", value * form.scale + form.shift);
          std::ranges::replace(cell, '.', mark);
        }
        if (trial % 2 == 0)
          std::ranges::transform(cell, cell.begin(),
                                 [](unsigned char c) { return std::toupper(c); });
        if (column != order.front()) line += separator;
        line += cell.find(separator) == std::string::npos ? cell : '"' + cell + '"';
      }
    }
    std::string file;
    for (const std::string& line : lines) file += line + '\n';
    const Records records = parsed(file);
    for (const std::size_t column : order) {
      ASSERT_EQ(numbers(records, forms[column].front().header), truth[column]) << file;
    }
  }
}

TEST(Reading, TablesAlignedWithSpaces) {
  for (const std::string_view file : {
           "heat Mg Si\n0417 0.47 n/a\nB 1.5 0.4\n",
           "\"heat\" \"Mg\" \"Si\"\n\"0417\" 0.47 NA\n\"B\" 1.5 0.4\n",
           "Week 12\n\nHeat No.  Mg (%)  Si (%)\n--------  ------  ------\n0417      0,47\n"
           "B         1,5     0,4\n\nChecked by the night shift\n",
           "Heat     Mg    Si\n        ppm     %\n0417   4700\nB     15000   0.4\n",
           "   heat    Mg   Si\n0  0417  0.47   NA\n1     B   1.5  0.4\n",
           "heat    Mg  by\n0417  0.47  Jürgen K\nB      1.5\n\nheat   Si\n0417\nB     0.4\n\n"
           "How each column was read\nheader  status\nheat    understood\n",
       }) {
    SCOPED_TRACE(file);
    const Records records = parsed(file);
    EXPECT_THAT(texts(records, "heat"), ElementsAre("0417", "B"));
    EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.47, 1.5));
    EXPECT_THAT(numbers(records, "Si"), ElementsAre(IsNan(), 0.4));
    EXPECT_TRUE(records.faults.empty()) << remarks(records);
  }
}

TEST(Reading, AlignedRowsOfTheSameHeatsGoOnAfterAnEmptyLine) {
  const Records records = parsed(
      "heat  Mg   ageing_h\n0417  0.4  1\n0418  0.5  2\n\n0417  0.4  3\n0418  0.5  4\n\n"
      "0417  0.4  5\n0418  0.5  6\n");
  EXPECT_THAT(numbers(records, "ageing_h"), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_TRUE(records.faults.empty()) << remarks(records);
}

TEST(Reading, SpacesNeverShiftAValue) {
  EXPECT_THAT(parsed("heat Mg Si\nA 0.4 0.5\nB 0.5\nC 0.4 0.5\n").faults,
              ElementsAre(testing::Key(1)));
  const std::string top = "heat       Mg    Si\nA         0.4   0.5\n";
  EXPECT_THAT(numbers(parsed(top + "G 2304          0.6\n"), "Mg"), ElementsAre(0.4, IsNan()));
  EXPECT_THAT(parsed(top + "G 2304       0.6\n").faults, ElementsAre(testing::Key(1)));
  EXPECT_THAT(refusal(top + "\nlot        Cu    Zn\nX         0.1   0.2\n"),
              HasSubstr("line 4: a second table"));
  EXPECT_THAT(refusal("heat Mg Si\nppm ppm\nA 1 1\nB 1 1\n"), HasSubstr("line 2: its words"));
}

TEST(ReadingProperty, TerminalOutputReadsBack) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 100; ++trial) {
    std::string file = "heat,Mg,remark,Si,Fe,ageing_C,Rm_MPa\n";
    for (int row = 0; row < 4; ++row) {
      file += fmt::format("G {},0.{},{}", row, 1 + (random() % 999), row == 2 ? "ok, 3 bars" : "");
      for (int i = 0; i < 4; ++i) {
        file += random() % 4 == 0 ? "," : fmt::format(",{}", (1 + (random() % 9999)) / 100.0);
      }
      file += '\n';
    }
    const Result result{.rows = parsed(file).table};
    const std::string shown = render(result, Format::text, 30 + (random() % 50));
    ASSERT_EQ(render({.rows = parsed(shown).table}, Format::csv), render(result, Format::csv))
        << shown;
  }
}

TEST(Reading, AMappedHeaderKeepsItsUnit) {
  const auto mapped = [](const std::string& header, const std::string& name) {
    return parsed("heat," + header + "\nA,30\n", {.renamed = {{header, name}}});
  };
  EXPECT_THAT(numbers(mapped("Soak_min", "ageing time"), "ageing_h"), ElementsAre(0.5));
  EXPECT_THAT(numbers(mapped("Kobber ppm", "Cu"), "Cu"), ElementsAre(0.003));
  EXPECT_THAT(numbers(mapped("Oven F", "ageing_C"), "ageing_C"), ElementsAre(30));
  EXPECT_THAT(error_of([&] { mapped("Soak min", "ageing_h"); }), HasSubstr("two units differ"));
  EXPECT_THAT(error_of([&] { mapped("Oven °F", "ageing_C"); }), HasSubstr("two units differ"));
  EXPECT_THAT(error_of([&] { mapped("Fp (kN)", "Rp02_MPa"); }), HasSubstr("unit is unknown"));
  EXPECT_THAT(numbers(parsed("heat,Traces (ppm),\n,Bx,Na\nA,5,5\n", {{{"Bx", "B"}}}), "B"),
              ElementsAre(0.0005));
  EXPECT_THAT(remarks(parsed("Quench rate\n600\n")), HasSubstr("probably K/min"));
}

}  // namespace
}  // namespace remelt::io
