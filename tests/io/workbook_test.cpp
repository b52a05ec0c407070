#include <fmt/format.h>

#include <cmath>
#include <random>
#include <tuple>
#include <utility>

#include "io/reading.hpp"
#include "remelt/io/render.hpp"
#include "remelt/io/xlsx_number.hpp"
#include "remelt/io/xlsx_package.hpp"

namespace remelt::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A workbook as XML.
struct Book {
  struct Sheet {
    std::string name, rows, after, state = "visible";
  };
  std::vector<Sheet> sheets;
  std::string strings, styles, settings;
  std::string prefix;  ///< for every element of a sheet

  [[nodiscard]] std::string bytes() const {
    const auto relation = [](std::string_view id, std::string_view kind, std::string_view target) {
      return fmt::format("<Relationship Id='{}' Type='x/{}' Target='{}'/>", id, kind, target);
    };
    std::vector<xlsx::NamedPart> parts{
        {"_rels/.rels", "<R>" + relation("1", "officeDocument", "xl/book.xml") + "</R>"},
        {"xl/strings.xml", "<sst>" + strings + "</sst>"},
        {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"}};
    std::string relations =
        relation("s", "sharedStrings", "/xl/strings.xml") + relation("t", "styles", "styles.xml");
    std::string list;
    for (const Sheet& sheet : sheets) {
      std::string xml;
      for (const char c : fmt::format("<worksheet><sheetData>{}</sheetData>{}</worksheet>",
                                      sheet.rows, sheet.after)) {
        if ((xml.ends_with('<') && c != '/') || xml.ends_with("</")) xml += prefix;
        xml += c;
      }
      parts.push_back({"xl/" + sheet.name, xml});
      relations += relation(sheet.name, "worksheet", sheet.name);
      list += fmt::format("<sheet name='{0}' r:id='{0}' state='{1}'/>", sheet.name, sheet.state);
    }
    parts.push_back({"xl/_rels/book.xml.rels", "<R>" + relations + "</R>"});
    parts.push_back(
        {"xl/book.xml", "<workbook>" + settings + "<sheets>" + list + "</sheets></workbook>"});
    return xlsx::pack(parts);
  }
};

/// Rows without addresses, from "a|1\nb|2\n".
std::string rows_of(std::string_view text) {
  std::string xml = "<row>", cell;
  for (const char c : text) {
    if (c != '|' && c != '\n') {
      cell += c;
      continue;
    }
    xml += "<c><v>" + std::exchange(cell, "") + (c == '|' ? "</v></c>" : "</v></c></row><row>");
  }
  return xml + "</row>";
}

std::string shown(const Grid& grid) {
  std::string text;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    for (std::size_t i = 0; i < grid.width(row); ++i) text.append(grid.at(row, i)).push_back('|');
    text.back() = '\n';
  }
  return text;
}

Grid grid_of(const Book& book, const std::string& sheet = "") {
  return parse_grid(book.bytes(), "f.xlsx", {.sheet = sheet});
}

std::string formatted(std::string_view code, double value, bool from_1904 = false) {
  std::string out;
  xlsx::NumberFormat(code, from_1904).append(out, value);
  return out;
}

TEST(Workbook, EveryKindOfCell) {
  const Grid grid = grid_of(
      {.sheets =
           {{"a",
             "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c>"
             "<c t='inlineStr'><is><t> a&amp;b_x0009_c_x005F_x0041__xD83D__xDE00_</t></is></c>"
             "<c t='b'><v>1</v></c><c t='e'><f>NA()</f><v>#N/A</v></c>"
             "<c><f>1/2</f><v>0.45000000000000001</v></c><c t='str'><f>A1</f><v>0417</v></c>"
             "<c t='d'><v>2024-03-01T08:30:00</v></c><c s='1'><v>4.4999999999999997E-3</v></c>"
             "<c s='2'><v>417</v></c><c><v>417.0</v></c></row>"}},
       .strings = "<si><r><t>R</t></r><r><t> </t></r><r><rPr/><t>p0,2</t></r></si>"
                  "<si><t>溶解</t><rPh><t>ヨウカイ</t></rPh></si>",
       .styles = "<numFmts><numFmt numFmtId='164' formatCode='0000'/></numFmts>"
                 "<cellXfs><xf/><xf numFmtId='10'/><xf numFmtId='164'/></cellXfs>"});
  EXPECT_EQ(shown(grid),
            "R p0,2|溶解|a&b\tc_x0041_😀|TRUE|#N/A|0.45|0417|2024-03-01 08:30:00|0.45%|0417|417\n");
  EXPECT_TRUE(grid.is_stored_number(0, 5));
  EXPECT_FALSE(grid.is_stored_number(0, 6));
}

TEST(Workbook, StylesShareTheirNumberFormats) {
  const auto with = [](int formats) {
    std::string codes, styles;
    for (int i = 0; i < 20'000; ++i) {
      if (i < formats) codes += fmt::format("<f numFmtId='{0}' formatCode='0\"-{0}\"'/>", 200 + i);
      styles += fmt::format("<xf numFmtId='{}'/>", 200 + (i % formats));
    }
    return Book{.sheets = {{"a", "<row><c s='19999'><v>7</v></c></row>"}},
                .styles = "<numFmts>" + codes + "</numFmts><cellXfs>" + styles + "</cellXfs>"};
  };
  EXPECT_EQ(shown(grid_of(with(2))), "7-201\n");
  EXPECT_THAT(error_of([&] { return grid_of(with(20'000)); }),
              HasSubstr("too many number formats"));
}

TEST(Workbook, AFormulaWithoutItsResultIsNeitherEmptyNorZero) {
  Book book{.sheets = {{"a",
                        "<row><c><f>B2*2</f><v/></c><c><f t='shared' si='0'/></c>"
                        "<c><f>C2</f><v>0</v></c><c t='str'><f>D2</f><v></v></c></row>"}}};
  EXPECT_EQ(shown(grid_of(book)), "=B2*2|=|0\n");
  book.settings = "<calcPr fullCalcOnLoad='1'/>";
  EXPECT_EQ(shown(grid_of(book)), "=B2*2|=|=C2\n");
  EXPECT_THAT(grid_of(book).notes,
              ElementsAre(HasSubstr("3 formulas have no saved result, first in A1")));
}

TEST(Workbook, FormatsKeepTheMeaningAndEveryDigit) {
  for (const auto& [code, value, text] : std::vector<std::tuple<std::string, double, std::string>>{
           {"General", 1234.5, "1234.5"},
           {"#,##0.00", 1234.5678, "1234.5678"},
           {"0.00", 2304.1, "2304.10"},
           {"0000", -17, "-0017"},
           {"\"H-\"0000", 417, "H-0417"},
           {"00\\-0000", 240417, "24-0417"},
           {"00\\/00.0", 417, "04/17.0"},
           {"0%", 0.07, "7%"},
           {"0.00\\ %", 0.0045, "0.45 %"},
           {"0.00\"%\"", 0.45, "0.45%"},
           {"0.00_%", 0.45, "0.45"},
           {"0\\ \\°\\F", 365, "365 °F"},
           {"General\" min\"", 30, "30 min"},
           {"0.0 h", 5, "5.0 h"},
           {"\"<\"0.000", 0.001, "<0.001"},
           {"[<0.001]\"<0.001\";0.000", 0.45, "0.45"},
           {"0.0,\" t\"", 1200, "1200"},
           {"0.00E+00", 0.0012, "0.0012"},
           {"# ?/?", 5.5, "5.5"},
           {"[Red]#,##0\\ [$€-407];-0", 2300, "2300"},
           {"_(\"$\"* #,##0.00_)", 2.5, "2.50"},
           {"@", 417, "417"},
           {"dd\\.mm\\.yyyy", 45352, "2024-03-01"},
           {"mmm", 59, "1900-02-28"},
           {"d/m/yy", 61, "1900-03-01"},
           {"d/m/yy", 45352.75, "2024-03-01 18:00:00"},
           {"[$-409]m/d/yy\\ h:mm\\ AM/PM;@", 45351.99999999999, "2024-03-01 00:00:00"},
           {"h:mm", 45352.5, "2024-03-01 12:00:00"},
           {"h:mm", 1.0625, "25:30:00"},
           {"mm:ss.0", 90.5 / 86400, "00:01:30.500"},
           {"[h]:mm", 400, "9600:00:00"},
           {"yyyy", 1e300, "1e+300"},
       }) {
    EXPECT_EQ(formatted(code, value), text) << code;
  }
  EXPECT_EQ(shown(grid_of({.sheets = {{"a", "<row><c s='0'><v>43890.5</v></c></row>"}},
                           .styles = "<cellXfs><xf numFmtId='22'/></cellXfs>",
                           .settings = "<workbookPr date1904='true'/>"})),
            "2024-03-01 12:00:00\n");
}

TEST(Workbook, SparseCellsKeepTheirColumnAndRow) {
  const Grid grid = grid_of({.sheets = {{"a",
                                         "<row r='3'><c r='B3'><v>1</v></c><c><v>2</v></c>"
                                         "<c r='XFD3'><v>3</v></c></row><row><c s='1'/></row>"
                                         "<row hidden='1'><c r='C5'><v>4</v></c></row>"}}});
  EXPECT_EQ(shown(grid), "1|2|3\n|4|\n");
  EXPECT_EQ(grid.rows[1].line, 5);
  EXPECT_THAT(grid.notes, ElementsAre(HasSubstr("1 hidden or filtered row")));
}

TEST(Workbook, MergedCellsCoverTheirRowsAndColumns) {
  std::string merges;
  for (const char* range : {"A1:D1", "A2:A3", "C3:D3", "A4:A1048576"}) {
    merges += fmt::format("<mergeCell ref='{}'/>", range);
  }
  EXPECT_EQ(
      shown(grid_of({.sheets = {{"a", rows_of("Report\nheat|Mg|B|Na\n||ppm\nA|1|2|3\n|4|5|6\n"),
                                 "<mergeCells>" + merges + "</mergeCells>"}}})),
      "Report|||\nheat|Mg|B|Na\n||ppm|ppm\nA|1|2|3\nA|4|5|6\n");
}

TEST(Workbook, NoRowIsLostBetweenBlocks) {
  std::string text;
  Book book;
  for (int row = 0; row < 12'000; ++row) {
    text += fmt::format("{}|x{}\n", row, row % 977);
    book.strings += fmt::format("<si><t>{}</t></si>", row);
  }
  book.sheets = {{"a", rows_of(text) + "<row><c t='s'><v>11999</v></c></row>",
                  "<rowBreaks/><extLst><row><c><v>1</v></c></row></extLst>"}};
  for (const char* prefix : {"", "x:", "main:"}) {
    book.prefix = prefix;
    EXPECT_TRUE(shown(grid_of(book)) == text + "11999|\n") << prefix;
  }
}

TEST(Workbook, ChoosesTheSheetThatHoldsATable) {
  Book book{.sheets = {{"Old", rows_of("Mg|Si\n9|9\n"), "", "hidden"},
                       {"Cover", rows_of("Heat|A1|Mg|low\nBy|Lab\n")},
                       {"Heats", rows_of("Mg|Si\n1|2\n")},
                       {"1", ""}}};
  EXPECT_EQ(shown(grid_of(book)), "Mg|Si\n1|2\n");
  EXPECT_THAT(grid_of(book).notes, ElementsAre(HasSubstr("sheet \"Heats\" is read")));
  EXPECT_EQ(shown(grid_of(book, "OLD")), "Mg|Si\n9|9\n");
  EXPECT_EQ(shown(grid_of(book, "2")), "Mg|Si\n1|2\n");
  EXPECT_EQ(shown(grid_of(book, "1")), "");
  EXPECT_THAT(error_of([&] { grid_of(book, "5"); }), HasSubstr("3 \"1\", 4 \"Old\" (hidden)"));
  book.sheets[3].rows = rows_of("week|cost\n1|7\n2|8\n3|9\n4|8\n5|7\n");
  EXPECT_EQ(shown(grid_of(book)), "Mg|Si\n1|2\n");
  for (const char* other : {"Mg|Si|Fe\n3|4|5\n", "Sample|A\nSi|1\nMg|2\nFe|3\n",
                            "Time (s)|TC1 (C)\n0|20\n1|21\n2|22\n3|23\n4|24\n"}) {
    book.sheets[3].rows = rows_of(other);
    EXPECT_THAT(error_of([&] { grid_of(book); }),
                HasSubstr("--sheet, by name or number: 2 \"Heats\", 3 \"1\""));
  }
}

TEST(Workbook, LimitsAndDamageAreRefused) {
  const auto sheet = [](const std::string& rows) { return Book{.sheets = {{"a", rows}}}.bytes(); };
  const std::string whole = sheet(rows_of("Mg|Si\n1|2\n"));
  const auto declaring = [&](std::string_view size) {
    std::string bytes = whole;  // the size stands 22 bytes before the name in the directory
    return bytes.replace(bytes.rfind("xl/a") - 22, 4, size);
  };
  EXPECT_THAT(refusal(declaring("\xF0\xF0\xF0\xF0")), HasSubstr("limit of 2 GB"));
  EXPECT_THAT(refusal(declaring({"\x10\0\0\0", 4})), HasSubstr("damaged"));
  EXPECT_THAT(refusal(whole.substr(0, whole.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(sheet("<row><c></row>")), HasSubstr("damaged"));
  EXPECT_THAT(refusal(sheet("<row><c t='s'><v>7</v></c></row>")), HasSubstr("row 1 has text"));
  EXPECT_THAT(refusal(sheet("<row><c r='ZZZZ1'/></row>")), HasSubstr("no column"));
  EXPECT_THAT(refusal(sheet("<row>" + std::string(11 << 20, ' ') + "</row>")), HasSubstr("10 MB"));
  std::string wide;
  for (int i = 0; i < 2001; ++i) wide += "1|";
  EXPECT_THAT(refusal(sheet(rows_of(wide))), HasSubstr("2000 columns"));
}

TEST(WorkbookProperty, ADamagedFileIsRefusedOrReadsTheSame) {
  const std::string whole = Book{.sheets = {{"a", rows_of("Mg|Si\n1|2\n")}}}.bytes();
  for (std::size_t at = 4; at < whole.size(); ++at) {
    std::string bytes = whole;
    bytes[at] ^= 0x15;
    std::ignore = error_of([&] { EXPECT_EQ(shown(parse_grid(bytes, "f")), "Mg|Si\n1|2\n") << at; });
  }
}

TEST(OtherFormats, AreNamedByTheirContent) {
  using namespace std::string_literals;
  for (const auto& [file, name] : std::vector<std::pair<std::string, std::string>>{
           {xlsx::pack({{"xl/workbook.bin", "x"}}), ".xlsb"},
           {xlsx::pack({{"content.xml", "x"}}), ".ods"},
           {xlsx::pack({{"word/document.xml", "x"}}), "Word"},
           {xlsx::pack({{"heats.csv", "x"}}), "unpack it"},
           {"\xD0\xCF\x11\xE0 E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"s, "password"},
           {"\r\n<!doctype HTML><p>", "HTML page"},
           {"<TABLE border=1>", "HTML page"},
           {"<Samples><Si>1</Si></Samples>\n", "XML"},
           {"[\n {\"Mg\": 1}]", "JSON"},
           {"\x89PNG\r\n", "PNG"},
       }) {
    EXPECT_THAT(refusal(file), HasSubstr(name));
  }
}

TEST(Decoding, ShortFilesInOldEncodings) {
  for (const auto& [file, cells] : std::vector<std::pair<std::string, std::string>>{
           {"<Date>,<Si>\n1,2\n\x1A", "<Date>|<Si>\n1|2\n"},
           {"St\370p;Mg\n", "Støp|Mg\n"},
       }) {
    EXPECT_EQ(shown(parse_grid(file, "f")), cells);
  }
}

TEST(WorkbookProperty, WriteThenReadIsExact) {
  const std::vector<std::string> pieces{"a",    "0",      " ", "\t", "\r",  "\n",
                                        "\"",   "'",      "<", "&",  "=",   "😀",
                                        "\x01", "_x0041", "_", "é",  "]]>", "\uFFFF"};
  std::mt19937 random(3);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<std::string> remarks(20, "=");
    std::vector<double> values;
    std::string expected = "remark|x\n";
    for (std::string& remark : remarks) {
      while (random() % 6 != 0) remark += pieces[random() % pieces.size()];
      values.push_back(std::ldexp(static_cast<double>(random()) - 2e9, trial - 60) / 7);
      expected += fmt::format("{}|{}\n", remark += '.', values.back());
    }
    Result result;
    result.rows.set_text("remark", remarks);
    result.rows.set_numbers("x", values);
    result.sections.push_back({"more", "More", result.rows});
    ASSERT_EQ(shown(parse_grid(render(result, Format::xlsx), "f")), expected);
  }
}

TEST(WorkbookWriting, HoldsSectionsFactsAndNotes) {
  const Table table = TableBuilder().number("x", 12.04, Digits::decimals(1)).finish();
  const std::string bytes = render({.rows = table,
                                    .sections = {{"a/b", "T", table}, {"Notes", "U", {}}},
                                    .facts = {{"cost", 2.5}},
                                    .notes = {"bad \xFF"}},
                                   Format::xlsx);
  EXPECT_EQ(shown(parse_grid(bytes, "f", {.sheet = "a_b"})), "x\n12.0\n");
  EXPECT_THAT(shown(parse_grid(bytes, "f", {.sheet = "notes 2"})),
              testing::EndsWith("cost|2.5\na/b|T\nNotes|U\nnote|bad \uFFFD\n"));
}

TEST(WorkbookWriting, RefusesWhatExcelWouldCutShort) {
  Result result;
  result.rows.set_numbers("x", std::vector<double>(1'048'576));
  EXPECT_THAT(error_of([&] { return render(result, Format::xlsx); }), HasSubstr("1048575"));
  result.rows = TableBuilder().text("x", std::string(32'768, 'a')).finish();
  EXPECT_THAT(error_of([&] { return render(result, Format::xlsx); }), HasSubstr("32767"));
}

}  // namespace
}  // namespace remelt::io
