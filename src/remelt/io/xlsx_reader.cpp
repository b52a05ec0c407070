#include "remelt/io/xlsx_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "remelt/core/error.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/logger.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/io/xlsx_sheet.hpp"
#include "remelt/io/xlsx_writer.hpp"

namespace remelt::io {
namespace {

using xlsx::Sheet;
using xlsx::Workbook;

/// How much a sheet looks like the data of a job, from least to most.
enum class Content : unsigned char { nothing, words, figures, table };

/// Whether a column holds our names, as it does when samples stand in columns.
bool has_names_down(const Grid& top) {
  constexpr std::size_t label_columns = 2;
  constexpr std::size_t convincing = 3;
  std::size_t known = 0;
  for (std::size_t row = 0; row < top.rows.size(); ++row) {
    for (std::size_t column = 0; column < label_columns; ++column) {
      const KnownColumn* name = meaning_of(top.at(row, column)).column;
      if (name != nullptr && name->is_element) ++known;
    }
  }
  return known >= convincing;
}

/// Whether several rows hold a number beside another number or a clock.
bool has_series(const Grid& top) {
  constexpr std::size_t convincing = 5;
  std::size_t rows = 0;
  for (std::size_t row = 0; row < top.rows.size(); ++row) {
    std::size_t figures = 0;
    for (std::size_t column = 0; column < top.width(row); ++column) {
      if (scan_number(top.at(row, column))) ++figures;
    }
    if (figures > 1) ++rows;
  }
  return rows >= convincing;
}

/// A cover sheet may have known labels in a row too, but has no numbers under them.
bool has_names_across(const Grid& top, const ReadOptions& options) {
  const HeaderRow header = find_header(top, options);
  if (header.known < 2) return false;
  for (std::size_t column = 0; column < top.width(header.row); ++column) {
    if (options.renamed.empty() && !is_known_header(top.at(header.row, column))) continue;
    for (std::size_t row = header.row + 1; row < top.rows.size(); ++row) {
      if (scan_number(top.at(row, column))) return true;
    }
  }
  return false;
}

Content content_of(const Grid& top, const ReadOptions& options) {
  if (top.rows.empty()) return Content::nothing;
  if (has_names_across(top, options) || has_names_down(top) || is_log(top, options)) {
    return Content::table;
  }
  return has_series(top) ? Content::figures : Content::words;
}

/// As in: 1 "Heats", 2 "Old" (hidden).
std::string listed(const Workbook& workbook, const std::vector<const Sheet*>& sheets) {
  constexpr std::size_t most = 40;
  std::string list;
  for (std::size_t i = 0; i < std::min(sheets.size(), most); ++i) {
    list += fmt::format("{}{} {}{}", i > 0 ? ", " : "", sheets[i] - workbook.sheets.data() + 1,
                        cite(sheets[i]->name), sheets[i]->hidden ? " (hidden)" : "");
  }
  return sheets.size() > most ? list + ", ..." : list;
}

std::vector<const Sheet*> all_but(const Workbook& workbook, const Sheet* left_out) {
  std::vector<const Sheet*> sheets;
  for (const Sheet& sheet : workbook.sheets) {
    if (&sheet != left_out) sheets.push_back(&sheet);
  }
  return sheets;
}

const Sheet& named_sheet(const Workbook& workbook, const std::string& name) {
  const std::vector<Sheet>& sheets = workbook.sheets;
  auto found = std::ranges::find(sheets, name, &Sheet::name);
  if (found == sheets.end()) {
    found = std::ranges::find_if(sheets, [&](const Sheet& s) { return same_header(s.name, name); });
  }
  if (found != sheets.end()) return *found;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    if (name == std::to_string(i + 1)) return sheets[i];
  }
  throw InputError(fmt::format(
      "{}: there is no sheet {}; give --sheet the name or number of one: {}",
      workbook.package.source(), cite(name), listed(workbook, all_but(workbook, nullptr))));
}

const Sheet& sheet_with_table(Workbook& workbook, const ReadOptions& options) {
  const Sheet& first = workbook.sheets.front();
  if (workbook.sheets.size() == 1 || first.name == main_sheet_name) return first;
  std::vector<const Sheet*> best;
  Content most = Content::words;
  for (const Sheet& sheet : workbook.sheets) {
    if (sheet.hidden) continue;
    const Content content =
        content_of(read_sheet(workbook, sheet, options, max_header_row + 10), options);
    if (content > most) best.clear();
    if (content >= most) best.push_back(&sheet);
    most = std::max(most, content);
  }
  if (best.size() == 1) return *best.front();
  throw InputError(fmt::format(
      "{}: {}; choose with --sheet, by name or number: {}", workbook.package.source(),
      best.empty() ? "every visible sheet is empty" : "several sheets could hold the table",
      listed(workbook, best.empty() ? all_but(workbook, nullptr) : best)));
}

}  // namespace

Grid read_workbook(std::string_view bytes, std::string_view source, const ReadOptions& options) {
  Workbook workbook(bytes, source);
  const Sheet& sheet = options.sheet.empty() ? sheet_with_table(workbook, options)
                                             : named_sheet(workbook, options.sheet);
  Grid grid = read_sheet(workbook, sheet, options);
  if (options.sheet.empty() && workbook.sheets.size() > 1) {
    grid.notes.insert(grid.notes.begin(),
                      fmt::format("sheet {} is read; --sheet chooses another: {}", cite(sheet.name),
                                  listed(workbook, all_but(workbook, &sheet))));
  }
  return grid;
}

}  // namespace remelt::io
