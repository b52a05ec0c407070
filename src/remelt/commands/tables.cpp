#include "remelt/commands/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/commands/frame.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/join.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/mapping.hpp"
#include "remelt/io/xlsx_reader.hpp"

namespace remelt::commands {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

Pairs pairs(const std::vector<std::string>& texts, std::string_view usage) {
  Pairs split;
  for (const std::string& text : texts) {
    const std::size_t sign = text.rfind('=');
    if (sign == std::string::npos) {
      throw InputError(fmt::format("'{}' has no = sign: write it like {}", text, usage));
    }
    split.emplace_back(text.substr(0, sign), text.substr(sign + 1));
  }
  return split;
}

io::ReadOptions typed_options(const Arguments& arguments) {
  return {.renamed = pairs(arguments.maps, "--map \"Oven temp=ageing_C\""),
          .constants = pairs(arguments.sets, "--set ageing_C=185"),
          .sheet = arguments.sheet,
          .every_row = arguments.every_row};
}

bool renames(const io::ReadOptions& options, std::string_view header) {
  return std::ranges::any_of(
      options.renamed, [&](const auto& names) { return io::same_header(names.first, header); });
}

io::Grid grid_of(std::string bytes, const OpenTable& table) {
  return is_frame(bytes) ? frame_grid(std::move(bytes), table.source)
                         : io::parse_grid(std::move(bytes), table.source, table.options);
}

bool reads_several(const Arguments& arguments) {
  return !arguments.joins.empty() || !arguments.log.empty();
}

OpenTable open_input(const Arguments& arguments, std::string bytes, const io::ReadOptions& given) {
  OpenTable table{.source = source_name(arguments.input), .options = given};
  if (!arguments.sheet.empty() && !io::is_zip_archive(bytes)) {
    throw InputError(
        fmt::format("--sheet: {} is not an .xlsx workbook, so it has no sheets; "
                    "leave the option out",
                    table.source));
  }
  table.grid = grid_of(std::move(bytes), table);
  // A saved mapping serves files that lack some of its headers; one that is typed must fit.
  table.options = io::fitted_to(table.grid, std::move(table.options));
  if (reads_several(arguments)) return table;
  for (const auto& names : typed_options(arguments).renamed) {
    if (!renames(table.options, names.first)) table.options.renamed.push_back(names);
  }
  return table;
}

OpenTable open_other(const Arguments& arguments, const std::string& name,
                     const io::ReadOptions& given) {
  const auto [file, sheet] = split_sheet(name);
  OpenTable table{.source = source_name(name),
                  .options = {.renamed = given.renamed, .sheet = sheet}};
  table.grid = grid_of(arguments.inputs.read(file), table);
  table.options = io::fitted_to(table.grid, std::move(table.options));
  return table;
}

}  // namespace

std::vector<Option> table_options(Option input, const std::vector<Option>& others) {
  std::vector<Option> options{std::move(input)};
  options.insert(options.end(), others.begin(), others.end());
  options.insert(
      options.end(),
      {{"--set", "COLUMN=VALUE", "A value for every row", &Arguments::sets},
       {"--map", "HEADER=COLUMN", "Read your header as our column", &Arguments::maps},
       {"--mapping", "FILE", "A mapping from `remelt read --save-mapping`", &Arguments::mapping},
       {"--sheet", "NAME", "A workbook's sheet, by name or number", &Arguments::sheet}});
  return options;
}

std::vector<Option> joined_options(Option input, std::vector<Option> others) {
  others.insert(
      others.end(),
      {{"--join", "FILE", "A further table, matched by heat; FILE#SHEET picks a sheet",
        &Arguments::joins},
       {"--match", "HOW", "exact, or loose to take 417-A for 0417 (exact)", &Arguments::match}});
  return table_options(std::move(input), others);
}

io::ReadOptions read_options(const Arguments& arguments) {
  io::ReadOptions options = typed_options(arguments);
  if (arguments.mapping.empty()) return options;
  return io::with_saved(
      std::move(options),
      io::parse_mapping(arguments.inputs.read(arguments.mapping), source_name(arguments.mapping)));
}

SheetName split_sheet(const std::string& name) {
  constexpr std::string_view before_sheet = ".xlsx#";
  const std::size_t at = name.rfind(before_sheet);
  if (at == std::string::npos) return {name};
  const std::size_t sheet = at + before_sheet.size();
  return {name.substr(0, sheet - 1), name.substr(sheet)};
}

OpenTable open_input(const Arguments& arguments, std::string bytes) {
  return open_input(arguments, std::move(bytes), read_options(arguments));
}

OpenTable open_other(const Arguments& arguments, const std::string& name) {
  return open_other(arguments, name, read_options(arguments));
}

io::Records read_input(const Arguments& arguments, const io::ReadOptions& elsewhere) {
  if (!arguments.match.empty() && arguments.match != "exact" && arguments.match != "loose") {
    throw InputError(fmt::format("--match {}: give exact or loose", arguments.match));
  }
  const io::ReadOptions given = read_options(arguments);
  const OpenTable main = open_input(arguments, arguments.inputs.read(arguments.input), given);
  Pairs unused = typed_options(arguments).renamed;
  const auto use = [&](const io::ReadOptions& options) {
    std::erase_if(unused, [&](const auto& names) { return renames(options, names.first); });
  };
  use(main.options);
  use(elsewhere);
  std::vector<io::Records> others;
  for (const std::string& name : arguments.joins) {
    const OpenTable other = open_other(arguments, name, given);
    use(other.options);
    others.push_back(other.records());
  }
  if (!unused.empty()) {
    throw InputError(
        fmt::format("--map: none of the files has the header '{}'", unused.front().first));
  }
  // To be joined, a frame's burns are averaged like a file's.
  const bool row_for_row = is_frame(main.grid.text) && others.empty();
  return io::join(
      row_for_row ? frame_records(main.grid, main.source, main.options) : main.records(), others,
      {.loose = arguments.match == "loose"});
}

}  // namespace remelt::commands
