// The invented exports in tests/data/inputs, and other layouts of the same kinds.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "io/reading.hpp"
#include "remelt/io/doubts.hpp"

namespace remelt::io {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;
using Kind = Qualifier::Kind;

Records input(const std::string& name, const ReadOptions& options = {}) {
  return read_records(REMELT_SOURCE_DIR "/tests/data/inputs/" + name, options);
}

std::pair<Kind, double> qualifier(const Records& records, const std::string& element,
                                  std::size_t row) {
  const Qualifier& found = records.qualifiers.at(element).at(row);
  return {found.kind, found.amount};
}

auto near(double value) { return DoubleNear(value, 0.06); }

TEST(PlantTables, Burns) {
  const Records records = input("oes_burns.csv");
  EXPECT_THAT(texts(records, "heat"), ElementsAre("0417", "0418"));
  for (const auto& [element, means] :
       std::map<std::string, std::vector<double>>{{"Si", {0.444, 0.465}},
                                                  {"Fe", {0.195, 0.244}},
                                                  {"Cu", {0.012, 0.029}},
                                                  {"Mn", {0.042, 0.052}},
                                                  {"Mg", {0.475, 0.347}},
                                                  {"Cr", {0.0032, 0.0062}},
                                                  {"Zn", {0.015, 0.041}},
                                                  {"B", {0.0015, 0.0012}}}) {
    EXPECT_EQ(numbers(records, element), means) << element;
  }
  EXPECT_THAT(numbers(records, "Pb"), ElementsAre(0.0005, DoubleNear(0.00093, 5e-6)));
  EXPECT_EQ(qualifier(records, "Pb", 0), std::pair(Kind::below, 0.001));
  EXPECT_FALSE(records.qualifiers.at("Pb").contains(1));
  EXPECT_THAT(records.lines, ElementsAre(6, 12));
  EXPECT_THAT(doubts(records), IsEmpty());
  EXPECT_EQ(records.headers.size(), 16);
  EXPECT_EQ(records.headers[12].unit, "ppm");
  EXPECT_EQ(input("oes_burns.csv", {.every_row = true}).table.rows(), 6);
}

TEST(PlantTables, SamplesInColumns) {
  const Records records = input("oes_elements_in_rows.txt");
  EXPECT_THAT(texts(records, "heat"), ElementsAre("G-2304 furnace", "G-2304 ladle", "YARD 88"));
  EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.221, 0.342, 0.24));
  EXPECT_THAT(numbers(records, "Sr"), ElementsAre(0.0012, 0.0205, 0.00025));
  EXPECT_THAT(numbers(records, "Na"), ElementsAre(0, 0.0003, 0.0001));
  EXPECT_THAT(numbers(records, "Zn"), ElementsAre(0.028, 0.028, IsNan()));
  EXPECT_EQ(qualifier(records, "Zn", 2), std::pair(Kind::above, 1.2));
  EXPECT_THAT(doubts(records),
              ElementsAre(HasSubstr("column 6, row ZN: \"> 1.20\" is only a lower")));
  EXPECT_THAT(remarks(records), HasSubstr("control sample, \"CHECK STD 12\""));
  EXPECT_EQ(input("oes_elements_in_rows.txt", {.every_row = true}).table.rows(), 4);
}

TEST(PlantTables, TensileExport) {
  const Records records = input("tensile_ksi.csv");
  EXPECT_THAT(texts(records, "specimen"), ElementsAre("417-A", "417-B", "417-C", "418-A", "418-B"));
  EXPECT_THAT(numbers(records, "Rp02_MPa"),
              ElementsAre(near(171.0), near(174.4), IsNan(), near(137.2), near(140.7)));
  EXPECT_THAT(numbers(records, "Rm_MPa"),
              ElementsAre(near(213.0), near(216.5), near(211.7), near(183.4), near(186.2)));
  EXPECT_THAT(doubts(records), IsEmpty());
}

TEST(PlantTables, AmbiguousHeats) {
  const Records records = input("ambiguous_heats.csv");
  EXPECT_THAT(
      fmt::to_string(fmt::join(doubts(records), "\n")),
      AllOf(HasSubstr("line 2, column Age temp: \"365\" has no unit"), HasSubstr("probably F"),
            HasSubstr("probably ksi"), HasSubstr("probably min"), HasSubstr("probably ppm"),
            HasSubstr("line 3: Si 0.0046 and Mg 0.0049 look like fractions"),
            HasSubstr("line 4: 11 fields"), HasSubstr("line 5: the yield strength 31.5 is above"),
            HasSubstr("line 2 and line 6: heat \"A11\" has two analyses")));
  for (std::size_t row = 0; row < 5; ++row) EXPECT_TRUE(records.faults.contains(row)) << row;
}

TEST(PlantTables, ScrapYard) {
  const Records records = input("scrap_yard.csv");
  const std::vector<double> charged = numbers(records, "charge_kg");
  double metal = 0, cost = 0, silicon = 0, variance = 0;
  for (std::size_t row = 0; row < charged.size(); ++row) {
    const double kg = charged[row] * numbers(records, "metal_yield")[row];
    metal += kg;
    cost += charged[row] * numbers(records, "price_per_t")[row] / 1000;
    silicon += kg * numbers(records, "Si")[row];
    if (records.qualifiers.at("Si").contains(row)) {
      variance += std::pow(kg * qualifier(records, "Si", row).second, 2);
    }
  }
  EXPECT_NEAR(metal, 19'960, 1e-6);
  EXPECT_NEAR(cost, 48'581, 0.5);
  EXPECT_NEAR(silicon / metal, 0.4719, 5e-5);
  EXPECT_NEAR(std::sqrt(variance) / metal, 0.0275, 5e-5);
  EXPECT_EQ(numbers(records, "stock_kg")[4], 1200);
  EXPECT_EQ(numbers(records, "Si")[3], 0.6);
  EXPECT_EQ(qualifier(records, "Si", 3), std::pair(Kind::range, 0.3));
  EXPECT_THAT(numbers(records, "Zn")[3], IsNan());
  EXPECT_THAT(doubts(records), IsEmpty());
}

TEST(PlantTables, OtherYards) {
  for (const std::string_view file : {
           "Los;Sorte;Bestand [t];Preis [€/kg];Ausbeute;Mg;Mg ±;Zn\n"
           "A;x;1,5;2,05;90;0,45;0,04;n.d.\nA;x;1,5;2,05;90;0,46;;\nSumme;;3;;;;;\n",
           "Batch,Qty (kg),Price,Recovery,Mg,Zn\n"
           "A,\"1,500\",\"$2,050\",0.9,0.45 +/- 0.04,\nA,1500,2050,90%,0.44 to 0.48,-\n",
           "Lot,Stock,Cost,Yield,Mg,Mg_sd,Zn\n,t,USD/t,%,ppm,,%\n"
           "A,1.5,2050,90,4500,400,\nA,1.5,2050,90,4600,,\n",
           "Lot,Stock (t),Price,Yield,Mg,Mg min,Mg max,Zn\n"
           "A,1.5,2050,90,0.45±0.04,,,\nA,1.5,2050,90,,0.44,0.48,\n",
       }) {
    SCOPED_TRACE(file);
    const Records records = parsed(file);
    EXPECT_THAT(texts(records, "lot"), ElementsAre("A", "A"));
    EXPECT_THAT(numbers(records, "stock_kg"), ElementsAre(1500, 1500));
    EXPECT_THAT(numbers(records, "price_per_t"), ElementsAre(2050, 2050));
    EXPECT_THAT(numbers(records, "metal_yield"), ElementsAre(0.9, 0.9));
    EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.45, 0.46));
    EXPECT_THAT(numbers(records, "Zn"), ElementsAre(IsNan(), IsNan()));
    EXPECT_EQ(qualifier(records, "Mg", 0), std::pair(Kind::spread, 0.04));
    EXPECT_THAT(doubts(records), IsEmpty());
  }
  EXPECT_THAT(remarks(parsed("Lot,Stock\nA,80\n")), HasSubstr("\"80\" has no unit"));
  EXPECT_THAT(refusal("Lot,Stock (tons)\nA,80\n"), HasSubstr("unit is unknown"));
  EXPECT_THAT(numbers(parsed("Lot,Mg,Si\nM,Bal.,0.2\n"), "Mg"), ElementsAre(99.8));
}

TEST(PlantTables, OtherSpectrometerLayouts) {
  for (const std::string_view file : {
           "Sample ID,Date,Si,Mg\nA,1 May 8:00,0.44,0.47\nA,1 May 8:01,0.46,0.49\nB,2 "
           "May,0.6,0.9\n",
           "Heat,Burn,Si,Mg,As\nA,1,0.44,0.47,3\nA,2,0.46,0.49,4\nA,Avg,0.45,0.48,3\nA,RSD%,3,3,9\n"
           "B,1,0.6,0.9,2\n",
           "Heat,Burn,Si,Mg\nA,Mean,0.45,0.48\nA,SD,0.01,0.01\nB,Mean,0.6,0.9\nB,SD,0.01,0.01\n",
           "Heat,Si,Mg\nMin,0.3,0.35\nMax,0.6,0.6\nA,0.45,0.48\nB,0.6,0.9\nEnd of report\n",
           "Heat,Si,Mg\nA,0.44,0.47\n,0.46,0.49\nMean A,0.45,0.48\nB,0.6,0.9\nAverage "
           "(n=1),0.6,0.9\n",
           "Charge;Probenart;Si;Mg\nRA 10;Kontrolle;1;1\nA;Ofen;0,45;0,48\nB;Ofen;0,6;0,9\n",
           "Heat,Si,Mg\nCRM12,1,1\nA,0.45,0.48\nHEAT,SI,MG\nB,0.6,0.9\n",
           "Heat: A\nBurn,Si,Mg\n1,0.44,0.47\n2,0.46,0.49\n\nHeat: B\nBurn,Si,Mg\n1,0.6,0.9\n",
           "Report\nElement;Unit;A;A;Mean;B\nSi;%;0,44;0,46;0,45;0,6\nMg;ppm;4700;4900;4800;9000\n",
           "Sample,A,,,B\nElement,1,2,Mean,1\nSi,0.44,0.46,0.45,0.6\nMg,0.47,0.49,0.48,0.9\n",
           "```csv\nHeat #,Si,Mg,Cu,Zn\nA,0.45,0.48,NA,NA\nB,0.6,0.9,n.a.,n.a.\n```\n",
           ",A,B\nSi,0.45,0.6\nMg,0.48,0.9\n",
           "N° COULÉE;Silicium (%);MAGNÉSIUM (Mg)\nA;0,45;0,48\nB;0,6;0,9\n",
           "ПЛАВКА;Si, %;Mg, %\nA;0,45;0,48\nB;0,6;0,9\nСреднее;0,5;0,7\n",
       }) {
    SCOPED_TRACE(file);
    const Records records = parsed(file);
    EXPECT_THAT(texts(records, "heat"), ElementsAre("A", "B"));
    EXPECT_THAT(numbers(records, "Si"), ElementsAre(0.45, 0.6));
    EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.48, 0.9));
    EXPECT_THAT(doubts(records), IsEmpty());
  }
}

TEST(PlantTables, RowsThatAreNoBurnsStayApart) {
  for (const std::string_view file : {
           "heat,no,Mg,ageing_h\nA,1,0.47,4\nA,2,0.48,6\n",
           "heat,no,Mg,Rm\nA,1,0.47,240\nA,2,0.48,245\n",
           "heat,no,Mg,Rm\nA,1,0.47,240\nA,2,0.47,240\n",
           "heat,Mg,point\nA,0.47,furnace\nA,0.48,ladle\n",
           "heat,Mg,thickness\nA,0.47,3.0\nA,0.48,5.0\n",
           "heat,no,Mg\nA,1,0.22\nA,2,0.34\n",
           "heat,no,Mg\nA,3,0.47\nA,1,0.48\n",
           "heat,Mg\nA,0.47\n,0.48\n",
           "heat,Mg\ncontrol,0.47\nS,0.48\nMean,0.475\n",
           "heat,Mg\nmin,0.35\nmax,0.6\n",
       }) {
    EXPECT_EQ(parsed(file).table.rows(), 2) << file;
  }
}

TEST(PlantTables, OneBadBurnSpoilsItsElement) {
  const Records records = parsed("heat,no,Mg,Zn\nZ,1,1,1\nA,1,0.47,1.19\nA,2,0.49,>1.2\nB,1,x,1\n");
  EXPECT_THAT(numbers(records, "Mg"), ElementsAre(1, 0.48, IsNan()));
  EXPECT_THAT(numbers(records, "Zn"), ElementsAre(1, IsNan(), 1));
  EXPECT_EQ(qualifier(records, "Zn", 1), std::pair(Kind::above, 1.2));
  EXPECT_THAT(records.faults, ElementsAre(testing::Key(1), testing::Key(2)));
}

TEST(PlantTables, HeadersOfTwoRows) {
  for (const std::string_view file : {
           "Heat,Analysis (ppm),,Ageing,,Required,Result\n,Mg,Si,Temp (F),Time (min),Rm,Rm\n"
           "A,4700,4400,365,90,190,240\n",
           "Heat,Mg,Si,Ageing,,Rm,\n,%,%,°F,min,min,MPa\nA,0.47,0.44,365,90,190,240\n",
           "Heat,Mg,Si,Ageing,Ageing,Rm\n,,,Temp,Time\n,%,%,F,min,MPa\nA,0.47,0.44,365,90,240\n",
           ",ppm,%,°F,min,MPa\nHeat,Mg,Si,Age temp,Age time,UTS\nA,4700,0.44,365,90,240\n",
           "Charge;Mg;Si;Auslagerung [°C];AUSLAGERUNGSDAUER (Std.);Zugfestigkeit Rm [N/mm²]\n"
           "A;0,47;0,44;185;1,5;240\n",
       }) {
    SCOPED_TRACE(file);
    const Records records = parsed(file);
    EXPECT_THAT(texts(records, "heat"), ElementsAre("A"));
    EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.47));
    EXPECT_THAT(numbers(records, "ageing_C"), ElementsAre(185));
    EXPECT_THAT(numbers(records, "ageing_h"), ElementsAre(1.5));
    EXPECT_THAT(numbers(records, "Rm_MPa"), ElementsAre(240));
  }
}

TEST(PlantTables, OtherTensileLayouts) {
  for (const std::string_view file : {
           "Charge:;A\nNr;Rp0,2;Rm\n;MPa;MPa\n1;200;230\n2;205;235\nStatistik:\nn = 2;Rp0,2;Rm\n"
           ";MPa;MPa\nx;202,5;232,5\ns;3,5;3,5\nν;1,7;1,5\n",
           "Heat,Specimen,Load,YS,UTS\n,,kN,MPa,MPa\nA,1,9,200,230\n,2,9,205,235\n",
           "Heat,Mg,YS,UTS\nA,0.47,200 ± 3,230\n,,205,235\n",
       }) {
    SCOPED_TRACE(file);
    const Records records = parsed(file);
    EXPECT_THAT(texts(records, "heat"), ElementsAre("A", "A"));
    EXPECT_THAT(numbers(records, "Rp02_MPa"), ElementsAre(200, 205));
    EXPECT_THAT(numbers(records, "Rm_MPa"), ElementsAre(230, 235));
    EXPECT_EQ(records.table.find("load"), nullptr);
  }
}

TEST(PlantTables, ValuesNeverLandUnderAnotherName) {
  EXPECT_THAT(refusal("Element,A,B\nSi,0.4,0.4\nMg,0.5,0.5\nSi,0.4,0.4\nMg,0.6,0.6\n"),
              HasSubstr("line 4: \"Si\" is there a second time"));
  EXPECT_THAT(refusal("heat,Mg,Si\nA,0.4,0.5\nheat,Si,Mg\nB,0.5,0.4\n"),
              HasSubstr("line 3: a second table"));
  EXPECT_THAT(refusal("Sample,A,B\nSi,0.4,0.5\nMg,0,47,0.6\n"), HasSubstr("line 3: 4 fields"));
  EXPECT_THAT(refusal("Sample,A,B\nSi,0,4,0.5\nMg,0.47,0.6\n"), HasSubstr("fields where"));
  EXPECT_THAT(refusal("Mg (at%),Rm (kN)\n1,2\n"),
              AllOf(HasSubstr("Mg takes"), HasSubstr("Rm_MPa takes")));
}

TEST(PlantTables, AStoredNumberHasADecimalPoint) {
  Grid grid = parse_grid("Mg;ageing_h\n0,5;1.234\n", "f");
  grid.stored_numbers = {false, false, false, true};
  EXPECT_THAT(numbers(interpret(grid, "f"), "ageing_h"), ElementsAre(1.234));
}

TEST(PlantTables, LimitsAreNotHeats) {
  for (const std::string_view file : {
           "Heat: 0417\nElement,Min,Result,Max\nSi,0.3,0.44,0.6\nMg,,0.47,0.6\nApproved\n",
           "Heat,0417\nElement,Unit,Min,Max,Actual\nSi,%,0.3,0.6,0.44\nMg,ppm,3500,6000,4700\n",
           "Heat No: 0417\nElement,Spec,Result\nSi,0.3-0.6,0.44\nMg,0.35-0.6,0.47\n",
           "Charge: 0417\nElement;Sollwert;Istwert\nSi;0,5;0,44\nMg;0,5;0,47\n",
           "Element,Min,0417,Max\nSi,0.3,0.44,0.6\nMg,0.35,0.47,0.6\n",
           "Element,Min,Mid,Max,0417\nSi,0.3,0.45,0.6,0.44\nMg,0.35,0.5,0.6,0.47\n",
           "Heat,Si,Mg\nSpec 6060,0.3-0.6,0.35-0.6\n0417,0.44,0.47\n",
           "Element,Min %,Max %,0417\nSi,0.3,0.6,0.44\nMg,0.35,0.6,0.47\n",
           "Heat,Si,Mg\nMin,0.3,0.35\n0417,0.44,0.47\nMax,0.6,0.6\n",
           "Heat,Si,Mg\nEN AW-6060 min,0.3,0.35\n6005A max.,0.6,0.6\n0417,0.44,0.47\n",
           "Heat,Si,Mg\nSpecification,0.3-0.6,0.35-0.6\nAim,0.5,0.5\n0417,0.44,0.47\n",
           "Heat,Row,Si,Mg\n0417,Min,0.3,0.35\n,Result,0.44,0.47\n,Max,0.6,0.6\n",
           "Heat,Type,Si,Mg\n0417,Min,0.3,0.35\n,Max,0.6,0.6\n,Result,0.44,0.47\n",
           "Heat: 0417\n,Si,Mg\nMin,0.3,0.35\nActual,0.44,0.47\nMax,0.6,0.6\n",
           "Heat,Si,Mg,Rm\nRequired,,,190\n0417,0.44,0.47,210\n",
           ("Heat: 0417\n\nElement  Min   Result  Max\nSi       0.3   0.44    0.6\n"
            "Mg             0.47    0.6\n"),
       }) {
    SCOPED_TRACE(file);
    const Records records = parsed(file);
    EXPECT_THAT(texts(records, "heat"), ElementsAre("0417"));
    EXPECT_THAT(numbers(records, "Si"), ElementsAre(0.44));
    EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.47));
    EXPECT_THAT(doubts(records), IsEmpty());
  }
}

TEST(PlantTables, NamesThatOnlyLookLikeLimitsStay) {
  for (const std::string_view file : {
           "heat,Mg\n30 min,0.4\n120 min,0.5\nmax scrap,0.6\n",
           "heat,Mg\nmin,0.4\ntypical,0.5\nmax,0.6\n",
           "heat,Mg\nlean,0.4\nnominal,0.5\nrich,0.6\n",
           "heat,Mg,ageing_h\nmin,0.4,5\nA,0.5,5\nmax,0.6,5\n",
           "Operator,heat,Mg\nMax,A,0.4\nKim,B,0.5\nMin,C,0.6\n",
           "heat,specimen,Mg,Rm\nA,Front,0.4,190\nB,Mid,0.5,200\nC,Back,0.6,210\n",
           "specimen,Mg,Rm\n0417 Front,0.4,190\n0417 Mid,0.5,200\n0417 Back,0.6,210\n",
           "specimen,Mg\nSpec A,0.4\nSpec B,0.5\nSpec C,0.6\n",
           "specimen,Mg\nSpec 999,0.4\nSpec 1000,0.5\nSpec. 1001,0.6\nSpec max,0.7\n",
           "Name,Mg,Result\nA,0.4,ok\nB,0.5,ok\nC,0.6,ok\n",
       }) {
    EXPECT_THAT(numbers(parsed(file), "Mg"), ElementsAre(0.4, 0.5, 0.6)) << file;
  }
}

TEST(PlantTables, CertificatesInOneFile) {
  const std::string first = "Heat: A\nElement,Min,Result\nSi,0.3,0.44\nMg,0.3,0.47\n";
  const Records records = parsed(first + "Property,Min,Result\nRm,190,210\nHeat: B\n" +
                                 "Element,Min,Result\nSi,0.3,0.45\nMg,0.3,0.48\n");
  EXPECT_THAT(texts(records, "heat"), ElementsAre("A", "B"));
  EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.47, 0.48));
  EXPECT_THAT(numbers(records, "Rm_MPa"), ElementsAre(210, IsNan()));
  EXPECT_THAT(refusal(first + "Property,Result,Min\nRm,210,190\n"), HasSubstr("line 5: a second"));
}

TEST(PlantTables, SpectralLinesAndFlags) {
  for (const std::string_view file : {
           "Heat,Si1,Mg2\nA,0.44*,! 0.47\n",
           "Heat,Si 288.158,Mg 285.213 nm (ppm)\nA,0.44 H,4700L\n",
           "Title\nHeat,SI2881,MG2852\n,%,ppm\nA,0.44,4700\n",
           "Heat,Si1,Si2,Si,Mg (285.2)\nA,0.4,0.5,0.44,0.47\n",
           "Element,A\nSi 288.158,0.44\nMg1,0.47\n",
           "Heat,Element,Value\nA,Si1,0.44\nA,Mg2,0.47*\n",
           "Heat,Si,Mg\n,-,-\nA,0.44,0.47\n",
       }) {
    SCOPED_TRACE(file);
    const Records records = parsed(file);
    EXPECT_THAT(numbers(records, "Si"), ElementsAre(0.44));
    EXPECT_THAT(numbers(records, "Mg"), ElementsAre(0.47));
    EXPECT_THAT(doubts(records), IsEmpty());
  }
  EXPECT_THAT(remarks(parsed("Mg\n0.4*\n")), HasSubstr("1 value with a flag"));
  EXPECT_THAT(remarks(parsed("heat,Mg\nA,***\n")), HasSubstr("is not a number"));
  EXPECT_THAT(refusal("Si1,Si2,Mg\n1,1,1\n"), HasSubstr("both give Si"));
  EXPECT_EQ(names(parsed("Si,Mg,CO2,B1,Mg2Si,Al 6060\n1,1,1,1,1,1\n")),
            "Si|Mg|CO2|B1|Mg2Si|Al 6060|");
  EXPECT_EQ(names(parsed("heat,TI1\nA,185\n")), "heat|TI1|");
  EXPECT_THAT(texts(parsed("heat,Rm\nMG1,200\nMG2,210\nMG3,220\n"), "heat"), testing::SizeIs(3));
}

}  // namespace
}  // namespace remelt::io
