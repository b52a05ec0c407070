#include "remelt/io/xlsx_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/figures.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/xlsx_address.hpp"
#include "remelt/io/xlsx_package.hpp"
#include "remelt/io/xlsx_text.hpp"

namespace remelt::io {
namespace {

constexpr std::string_view declaration = R"(<?xml version="1.0" encoding="UTF-8"?>)";
constexpr std::string_view schemas = "http://schemas.openxmlformats.org";
constexpr std::string_view remedy = "write it to a .csv or .json file";

/// The order of the styles in styles_xml. One for each count of decimals follows them.
enum Style : int { general, header, text, no_decimals };
constexpr int max_decimals = 15;

std::string part_xml(std::string_view root, std::string_view schema, std::string_view body) {
  return fmt::format(R"({0}<{1} xmlns="{2}/{3}">{4}</{1}>)", declaration, root, schemas, schema,
                     body);
}

std::string main_xml(std::string_view root, std::string_view body) {
  return part_xml(root, "spreadsheetml/2006/main", body);
}

std::string styles_xml() {
  constexpr int first_custom_format = 164;
  const auto style = [](int format, int font, std::string_view more) {
    return fmt::format(R"(<xf numFmtId="{}" fontId="{}" fillId="0" borderId="0" xfId="0" {}/>)",
                       format, font, more);
  };
  // quotePrefix keeps a text from turning into a formula or a number when its cell is edited.
  std::string styles = style(0, 0, "") + style(0, 1, R"(applyFont="1" quotePrefix="1")") +
                       style(0, 0, R"(quotePrefix="1")");
  std::string formats;
  for (int count = 0; count <= max_decimals; ++count) {
    formats += fmt::format(R"(<numFmt numFmtId="{}" formatCode="{:.{}f}"/>)",
                           first_custom_format + count, 0.0, count);
    styles += style(first_custom_format + count, 0, R"(applyNumberFormat="1")");
  }
  return main_xml(
      "styleSheet",
      fmt::format(R"(<numFmts count="{0}">{1}</numFmts><fonts count="2"><font>{2}</font>)"
                  R"(<font><b/>{2}</font></fonts><fills count="2">)"
                  R"(<fill><patternFill patternType="none"/></fill>)"
                  R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
                  R"(<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/>)"
                  R"(</cellStyleXfs><cellXfs count="{3}">{4}</cellXfs><cellStyles count="1">)"
                  R"(<cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)",
                  max_decimals + 1, formats, R"(<sz val="11"/><name val="Calibri"/>)",
                  no_decimals + max_decimals + 1, styles));
}

/// Writes the cells of one column, and keeps the width that they need.
struct ColumnWriter {
  const Column& column;
  std::string letters;
  char figure_mark = 0;   ///< the decimal mark, if the column is text that holds figures
  std::size_t width = 0;  ///< in characters

  void append_text(std::string& xml, std::string_view row, std::string_view cell, Style style) {
    constexpr std::size_t max_units = 32'767;  // of UTF-16, in one cell of Excel
    if (cell.empty()) return;
    const std::size_t units =
        cell.size() - std::ranges::count_if(cell, is_continuation) +
        std::ranges::count_if(cell, [](char c) { return (c & 0xF0) == 0xF0; });
    if (units > max_units) {
      throw InputError(fmt::format("row {}, column {}: a workbook's cell holds {} characters; {}",
                                   row, cite(column.name), max_units, remedy));
    }
    width = std::max(width, units);
    open_cell(xml, row, style);
    xml += R"( t="inlineStr"><is><t xml:space="preserve">)";
    xlsx::append_escaped(xml, cell);
    xml += "</t></is></c>";
  }

  void append_cell(std::string& xml, std::string_view row, std::size_t index) {
    const auto* numbers = std::get_if<NumberCells>(&column.cells);
    if (numbers == nullptr) {
      const std::string_view cell = std::get<TextCells>(column.cells)[index];
      if (const auto figure = figure_mark == 0 ? std::nullopt : figure_in(cell, figure_mark)) {
        append_value(xml, row, figure->value, Digits::decimals(figure->decimals));
      } else {
        append_text(xml, row, cell, text);
      }
    } else if (numbers->unreadable.contains(index)) {
      append_text(xml, row, numbers->unreadable.at(index), text);
    } else if (std::isfinite(numbers->values[index])) {
      append_value(xml, row, numbers->values[index], numbers->digits);
    }
  }

  void append_value(std::string& xml, std::string_view row, double value, Digits digits) {
    const bool fixed = digits.kind == Digits::Kind::decimals;
    open_cell(xml, row, fixed ? no_decimals + std::clamp(digits.count, 0, max_decimals) : 0);
    const std::size_t begin = xml.append("><v>").size();
    append_number(xml, value, digits);
    constexpr std::size_t general_width = 11;  // the general format rounds to this
    width =
        std::max(width, fixed ? xml.size() - begin : std::min(xml.size() - begin, general_width));
    xml += "</v></c>";
  }

  void open_cell(std::string& xml, std::string_view row, int style) const {
    xml.append(R"(<c r=")").append(letters).append(row).push_back('"');
    if (style != general) xml.append(R"( s=")").append(std::to_string(style)).push_back('"');
  }
};

std::string sheet_xml(const Table& table) {
  if (table.rows() >= xlsx::max_sheet_rows || table.columns().size() > xlsx::max_sheet_columns) {
    throw InputError(fmt::format(
        "a table of {} rows and {} columns does not fit a workbook, which holds {} and {}; {}",
        table.rows(), table.columns().size(), xlsx::max_sheet_rows - 1, xlsx::max_sheet_columns,
        remedy));
  }
  std::vector<ColumnWriter> writers;
  std::string xml = R"(<sheetData><row r="1">)";
  for (const Column& column : table.columns()) {
    writers.push_back({column, xlsx::column_letters(writers.size() + 1), mark_of_figures(column)});
    writers.back().append_text(xml, "1", column.name, header);
  }
  for (std::size_t index = 0, rows = table.rows(); index < rows; ++index) {
    const std::string row = std::to_string(index + 2);
    xml.append(R"(</row><row r=")").append(row).append(R"(">)");
    for (ColumnWriter& writer : writers) writer.append_cell(xml, row, index);
  }
  std::string widths;
  for (std::size_t i = 0; i < writers.size(); ++i) {
    widths += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", i + 1,
                          std::clamp<std::size_t>(writers[i].width + 3, 8, 80));
  }
  const std::string frame = main_xml(
      "worksheet",
      fmt::format(R"(<dimension ref="A1:{}{}"/><sheetViews><sheetView workbookViewId="0">)"
                  R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>)"
                  R"(</sheetView></sheetViews>{})",
                  writers.empty() ? "A" : writers.back().letters, table.rows() + 1,
                  writers.empty() ? "" : "<cols>" + widths + "</cols>"));
  const std::size_t closing = frame.rfind('<');
  xml.insert(0, frame, 0, closing).append("</row></sheetData>").append(frame, closing);
  return xml;
}

Table notes_table(const Result& result) {
  std::vector<std::string> items;
  NumberCells values;
  const auto add = [&](std::string_view item, const std::variant<std::string, double>& value) {
    const double* number = std::get_if<double>(&value);
    if (number == nullptr) values.unreadable.emplace(items.size(), std::get<std::string>(value));
    values.values.push_back(number == nullptr ? no_value : *number);
    items.emplace_back(item);
  };
  if (!result.title.empty()) add("title", result.title);
  add("version", std::string(version()));
  for (const auto& [key, fact] : result.facts) add(key, fact);
  for (const Section& section : result.sections) add(section.key, section.title);
  for (const std::string& note : result.notes) add("note", note);
  Table table;
  table.set_text("item", items);
  table.set({"value", std::move(values)});
  return table;
}

/// A name that Excel takes: short, plain, and unlike the others in any letter case.
std::string sheet_name(std::string_view key, std::set<std::string>& taken) {
  std::string stem(key.empty() ? "table" : key.substr(0, 27));
  std::ranges::replace_if(
      stem, [](char c) { return !is_lower(to_lower(c)) && !is_digit(c) && c != ' '; }, '_');
  taken.insert("history");  // reserved by Excel
  std::string name = stem;
  for (int n = 2; !taken.insert(lower_case(name)).second; ++n) name = fmt::format("{} {}", stem, n);
  return name;
}

}  // namespace

std::string to_workbook(const Result& result) {
  const Table notes = notes_table(result);
  std::vector<std::pair<std::string_view, const Table*>> tables{{main_sheet_name, &result.rows}};
  for (const Section& section : result.sections) tables.emplace_back(section.key, &section.table);
  tables.emplace_back("notes", &notes);

  std::vector<xlsx::NamedPart> parts{{"[Content_Types].xml", ""}};
  std::string types =
      R"(<Default Extension="xml" ContentType="application/xml"/><Default Extension="rels" )"
      R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)";
  const auto add = [&](const std::string& name, std::string_view type, std::string xml) {
    types += fmt::format(R"(<Override PartName="/{}" ContentType="application/)"
                         R"(vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
                         name, type);
    parts.push_back({name, std::move(xml)});
  };
  const std::string kinds = fmt::format("{}/officeDocument/2006/relationships", schemas);
  const auto relation = [&](std::size_t id, std::string_view kind, std::string_view target) {
    return fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)", id, kinds, kind,
                       target);
  };
  const auto add_relations = [&](const std::string& name, std::string_view body) {
    parts.push_back({name, part_xml("Relationships", "package/2006/relationships", body)});
  };
  add_relations("_rels/.rels", relation(1, "officeDocument", "xl/workbook.xml"));
  std::string sheets;
  std::string relations = relation(tables.size() + 1, "styles", "styles.xml");
  std::set<std::string> names;
  for (std::size_t id = 1; id <= tables.size(); ++id) {
    const auto& [key, table] = tables[id - 1];
    const std::string target = fmt::format("worksheets/sheet{}.xml", id);
    add("xl/" + target, "worksheet", sheet_xml(*table));
    relations += relation(id, "worksheet", target);
    sheets += fmt::format(R"(<sheet xmlns:r="{0}" name="{1}" sheetId="{2}" r:id="rId{2}"/>)", kinds,
                          sheet_name(key, names), id);
  }
  add("xl/workbook.xml", "sheet.main",
      main_xml("workbook",
               "<bookViews><workbookView/></bookViews><sheets>" + sheets + "</sheets>"));
  add("xl/styles.xml", "styles", styles_xml());
  add_relations("xl/_rels/workbook.xml.rels", relations);
  parts.front().bytes = part_xml("Types", "package/2006/content-types", types);
  return xlsx::pack(parts);
}

}  // namespace remelt::io
