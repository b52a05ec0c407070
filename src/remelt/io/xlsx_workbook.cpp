#include "remelt/io/xlsx_workbook.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "remelt/io/other_formats.hpp"
#include "remelt/io/xlsx_text.hpp"

namespace remelt::io::xlsx {
namespace {

struct Relation {
  std::string kind;  ///< the last word of its type, which the strict standard shares
  std::string part;
};

/// By identifier.
using Relations = std::map<std::string, Relation>;

Relations relations_of(Package& package, const std::filesystem::path& part) {
  const std::filesystem::path folder = part.parent_path();
  const std::string list = folder / "_rels" / (part.filename().string() + ".rels");
  Relations relations;
  if (!package.has(list)) return relations;
  const pugi::xml_document document = package.load(list);
  for (const pugi::xml_node node : document.document_element()) {
    const std::string_view type = node.attribute("Type").value();
    relations[node.attribute("Id").value()] = {
        std::string(type.substr(type.rfind('/') + 1)),
        (folder / node.attribute("Target").value()).lexically_normal().relative_path()};
  }
  return relations;
}

/// Empty if the package has no such part.
std::string part_of(const Package& package, const Relations& relations, std::string_view kind) {
  for (const auto& [id, relation] : relations) {
    if (relation.kind == kind && package.has(relation.part)) return relation.part;
  }
  return {};
}

void refuse_other_archives(const Package& package) {
  constexpr std::array<OtherFormat, 5> formats{{
      {"xl/workbook.bin", "a binary Excel workbook (.xlsb)", save_as_workbook},
      {"content.xml", "an OpenDocument file (.ods)", save_as_workbook},
      {"Index/Document.iwa", "an Apple Numbers file", save_as_workbook},
      {"word/document.xml", "a Word document", copy_to_workbook},
      {"ppt/presentation.xml", "a PowerPoint presentation", copy_to_workbook},
  }};
  for (const OtherFormat& format : formats) {
    if (package.has(std::string(format.sign))) refuse(format, package.source());
  }
}

std::vector<Sheet> sheets_of(pugi::xml_node root, const Relations& relations,
                             const Package& package) {
  std::vector<Sheet> sheets;
  for (const pugi::xml_node node : child(root, "sheets")) {
    if (node.type() != pugi::node_element) continue;
    Sheet& sheet = sheets.emplace_back();
    append_unescaped(sheet.name, node.attribute("name").value());
    sheet.hidden = std::string_view(node.attribute("state").as_string("visible")) != "visible";
    const auto relation = relations.find(
        node.find_attribute([](auto attribute) { return local(attribute.name()) == "id"; })
            .value());
    if (relation != relations.end()) {
      sheet.part = relation->second.part;
    } else if (sheet.hidden) {  // a module of macros
      sheets.pop_back();
    } else {
      package.damaged("it lacks the sheet " + sheet.name);
    }
  }
  if (sheets.empty()) package.damaged("it has no sheets");
  std::ranges::stable_partition(sheets, [](const Sheet& sheet) { return !sheet.hidden; });
  return sheets;
}

}  // namespace

Styles::Styles(const pugi::xml_document& styles, bool from_1904, const Package& package) {
  std::map<unsigned, std::string_view> codes;
  for (const pugi::xml_node node : child(styles.document_element(), "numFmts")) {
    codes[node.attribute("numFmtId").as_uint()] = node.attribute("formatCode").value();
  }
  constexpr std::size_t max_formats = 10'000;  // Excel stops at about 250
  std::map<std::string_view, std::uint32_t> known;
  for (const pugi::xml_node node : child(styles.document_element(), "cellXfs")) {
    const unsigned id = node.attribute("numFmtId").as_uint();
    const std::string_view code = codes.contains(id) ? codes[id] : NumberFormat::built_in(id);
    const auto [place, is_new] =
        known.try_emplace(code.substr(0, NumberFormat::longest_code), formats_.size());
    if (is_new) formats_.emplace_back(code, from_1904);
    if (known.size() > max_formats) package.damaged("it has too many number formats");
    places_.push_back(place->second);
  }
}

void append_string(std::string& out, pugi::xml_node string) {
  for (const pugi::xml_node node : string) {
    const std::string_view name = local(node.name());
    if (name != "t" && name != "r") continue;
    for (const pugi::xml_node text : name == "t" ? node : child(node, "t")) {
      append_unescaped(out, text.value());
    }
  }
}

Workbook::Workbook(std::string_view bytes, std::string_view source) : package(bytes, source) {
  refuse_other_archives(package);
  const std::string main = part_of(package, relations_of(package, ""), "officeDocument");
  if (main.empty()) refuse({"", "a zip archive", "unpack it and give the table inside"}, source);
  const pugi::xml_document document = package.load(main);
  const pugi::xml_node root = document.document_element();
  const Relations relations = relations_of(package, main);
  sheets = sheets_of(root, relations, package);
  awaits_calculation = child(root, "calcPr").attribute("fullCalcOnLoad").as_bool();
  for (const auto& [id, relation] : relations) {
    // Without its styles, a percentage would be read a hundred times too small.
    if (relation.kind != "styles") continue;
    styles = Styles(package.load(relation.part),
                    child(root, "workbookPr").attribute("date1904").as_bool(), package);
    break;
  }
  if (const std::string part = part_of(package, relations, "sharedStrings"); !part.empty()) {
    std::string text;
    package.stream(part, "sst", "si", [&](pugi::xml_node string) {
      text.clear();
      append_string(text, string);
      strings.push_back(text);
      return true;
    });
  }
}

}  // namespace remelt::io::xlsx
