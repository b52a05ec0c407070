#include "remelt/io/mapping.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <iterator>
#include <ranges>
#include <sstream>

#include "remelt/core/error.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/toml_file.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

constexpr int version = 1;

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// As a TOML string on one line.
std::string toml_string(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return std::move(out).str();
}

/// One line for each key; a key that comes twice gets a list.
std::string entries(const Pairs& pairs) {
  std::string text;
  for (auto pair = pairs.begin(); pair != pairs.end(); ++pair) {
    if (std::ranges::find(pairs, pair->first, &Pairs::value_type::first) != pair) continue;
    std::vector<std::string> values;
    for (const auto& [key, value] : pairs) {
      if (key == pair->first) values.push_back(toml_string(value));
    }
    text += fmt::format(
        "{} = {}\n", toml_string(pair->first),
        values.size() == 1 ? values.front() : fmt::format("[{}]", fmt::join(values, ", ")));
  }
  return text;
}

/// What --map would call the column in this unit: ageing_C in F is "ageing (F)".
std::string name_with_unit(const HeaderReading& header) {
  const KnownColumn* const column = meaning_of(header.column).column;
  const Unit* const unit = column == nullptr ? nullptr : column->find_unit(header.unit);
  if (unit == nullptr || (unit == column->unit && !column->is_element)) return header.column;
  for (std::size_t end = header.column.size(); end != std::string::npos && end > 0;
       end = header.column.rfind('_', end - 1)) {
    std::string name = fmt::format("{} ({})", header.column.substr(0, end), unit->name);
    const Meaning meaning = meaning_of(name);
    if (meaning.column == column && meaning.unit == unit && !meaning.bad_unit) return name;
  }
  return header.column;
}

std::string comment_on(const HeaderReading& header) {
  const std::string_view remark = header.column.empty() ? "  # dropped"
                                  : !header.known       ? "  # passed through"
                                  : header.unit_assumed ? "  # the unit is assumed"
                                                        : "";
  return fmt::format("# {} = {}{}\n", toml_string(header.header),
                     toml_string(name_with_unit(header)), remark);
}

[[noreturn]] void refuse(const std::string& source, const toml::source_region& place,
                         std::string_view problem) {
  throw InputError(fmt::format("{}: {}", located(source, place), problem));
}

std::string text_of(const toml::node& node, const std::string& source) {
  if (node.is_string()) return node.ref<std::string>();
  if (node.is_integer()) return fmt::to_string(node.ref<std::int64_t>());
  if (node.is_floating_point()) return fmt::to_string(node.ref<double>());
  refuse(source, node.source(),
         R"(write a name and a value, both in quotes, as in "Rp0.2" = "Rp02_MPa")");
}

/// In the file's order.
Pairs pairs_of(const toml::node& section, const std::string& source) {
  if (!section.is_table()) {
    refuse(source, section.source(), "write this name as a heading in [ ], above its entries");
  }
  std::map<toml::source_position, Pairs::value_type> entries;
  for (const auto& [key, node] : *section.as_table()) {
    const auto add = [&, name = std::string(key.str())](const toml::node& value) {
      entries[value.source().begin] = {name, text_of(value, source)};
    };
    if (const toml::array* const list = node.as_array()) {
      for (const toml::node& value : *list) add(value);
    } else {
      add(node);
    }
  }
  const auto pairs = entries | std::views::values;
  return {pairs.begin(), pairs.end()};
}

/// ageing_h for "ageing_min".
std::string column_named(const std::string& name) {
  const KnownColumn* const column = meaning_of(name).column;
  return column == nullptr ? name : column->name;
}

}  // namespace

std::string to_mapping(const std::vector<HeaderReading>& headers, const ReadOptions& options) {
  std::string text = fmt::format(
      "# How remelt reads this plant's files. Give it to a command with --mapping.\n"
      "remelt_mapping = {}\n",
      version);
  if (!options.sheet.empty()) text += fmt::format("sheet = {}\n", toml_string(options.sheet));
  text +=
      "\n# Your header = remelt's column with its unit, as with --map. A file need not have them "
      "all.\n[columns]\n" +
      entries(options.renamed);
  std::string comments;
  for (const HeaderReading& header : headers) {
    const bool is_named = std::ranges::any_of(options.renamed, [&](const auto& names) {
      return same_header(header.header, names.first);
    });
    if (!is_named && !header.header.empty()) comments += comment_on(header);
  }
  if (!comments.empty()) {
    text += "# These were read without help. To change one, remove its # and edit it.\n" + comments;
  }
  return text + "\n# A value for every row, as with --set. It replaces a file's column.\n[set]\n" +
         entries(options.constants);
}

ReadOptions parse_mapping(std::string_view bytes, const std::string& source) {
  const toml::table file = parse_toml(bytes, source, "not a mapping: save one with --save-mapping");
  const toml::node* const stated = file.get("remelt_mapping");
  if (stated == nullptr) {
    throw InputError(fmt::format(
        "{}: not a mapping, as it does not start with remelt_mapping = {}: save one with remelt "
        "read FILE --save-mapping",
        source, version));
  }
  if (stated->value<int>() != version) {
    refuse(
        source, stated->source(),
        fmt::format("this remelt reads mappings of version {}: save the mapping again", version));
  }
  ReadOptions options;
  for (const auto& [key, node] : file) {
    if (key == "sheet") {
      options.sheet = text_of(node, source);
    } else if (key == "columns") {
      options.renamed = pairs_of(node, source);
    } else if (key == "set") {
      options.constants = pairs_of(node, source);
    } else if (key != "remelt_mapping") {
      refuse(
          source, key.source(),
          fmt::format("{} is unknown: a mapping has sheet, [columns] and [set]", cite(key.str())));
    }
  }
  return options;
}

ReadOptions with_saved(ReadOptions typed, const ReadOptions& saved) {
  std::vector<std::string> headers, columns;
  for (const auto& [theirs, ours] : typed.renamed) {
    headers.push_back(lower_case(trim(theirs)));
    columns.push_back(column_named(ours));
  }
  for (const auto& [ours, value] : typed.constants) columns.push_back(column_named(ours));
  std::ranges::copy_if(saved.renamed, std::back_inserter(typed.renamed), [&](const auto& names) {
    return std::ranges::count(headers, lower_case(trim(names.first))) == 0;
  });
  std::ranges::copy_if(saved.constants, std::back_inserter(typed.constants), [&](const auto& one) {
    return std::ranges::count(columns, column_named(one.first)) == 0;
  });
  if (typed.sheet.empty()) typed.sheet = saved.sheet;
  return typed;
}

ReadOptions fitted_to(const Grid& grid, ReadOptions options) {
  // A header that is renamed twice must be there twice, so each cell serves once.
  std::vector<std::string_view> cells;
  for (std::size_t row = 0; row < std::min(grid.rows.size(), max_header_row); ++row) {
    for (std::size_t column = 0; column < grid.width(row); ++column) {
      cells.push_back(grid.at(row, column));
    }
  }
  // A header of two rows, such as "Ageing Time", is in no cell.
  HeaderBlock block;
  if (!cells.empty() && !options.renamed.empty()) {
    block = read_header(grid, find_header(grid, options).row, options);
  }
  for (const Heading& heading : block.headings) {
    if (std::ranges::count(cells, heading.text) == 0) cells.emplace_back(heading.text);
  }
  Pairs kept;
  for (auto& names : options.renamed) {
    const auto cell = std::ranges::find_if(
        cells, [&](std::string_view header) { return same_header(header, names.first); });
    if (cell == cells.end()) continue;
    cells.erase(cell);
    kept.push_back(std::move(names));
  }
  options.renamed = std::move(kept);
  return options;
}

}  // namespace remelt::io
