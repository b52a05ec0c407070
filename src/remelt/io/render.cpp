#include "remelt/io/render.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/io/json.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/xlsx_writer.hpp"

namespace remelt::io {
namespace {

/// Appends a cell; text goes through append_text.
template <class AppendText>
void append_cell(std::string& out, const Column& column, std::size_t row, AppendText append_text) {
  const auto* numbers = std::get_if<NumberCells>(&column.cells);
  if (numbers == nullptr) {
    append_text(out, std::get<TextCells>(column.cells)[row]);
  } else if (const auto cell = numbers->unreadable.find(row); cell != numbers->unreadable.end()) {
    append_text(out, cell->second);
  } else {
    append_number(out, numbers->values[row], numbers->digits);
  }
}

/// Quotes every separator, not only ours, since the reader may split at another.
void append_field(std::string& out, std::string_view text) {
  const auto is_special = [](char c) {
    return c == '"' || c == ',' || c == ';' || c == '|' || c == '\t' || c == '\r' || c == '\n';
  };
  const bool quoted = std::ranges::any_of(text, is_special) || trim(text).size() != text.size();
  if (quoted) out += '"';
  if (needs_guard(text)) out += '\'';
  for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;) {
    out.append(text.substr(0, quote + 1)).push_back('"');
    text.remove_prefix(quote + 1);
  }
  out += text;
  if (quoted) out += '"';
}

std::string delimited(const Table& table, char separator) {
  std::string out;
  if (table.columns().empty()) return out;
  for (const Column& column : table.columns()) {
    append_field(out, column.name);
    out += separator;
  }
  out.back() = '\n';
  for (std::size_t row = 0, rows = table.rows(); row < rows; ++row) {
    for (const Column& column : table.columns()) {
      append_cell(out, column, row, append_field);
      out += separator;
    }
    out.back() = '\n';
  }
  return out;
}

std::size_t characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

/// A column as a terminal shows it, with its header as the first cell.
struct ShownColumn {
  /// A longer cell pushes its own row along, instead of padding every other row.
  static constexpr std::size_t max_width = 80;

  TextCells cells;
  std::size_t width = 0;
  bool to_right;

  ShownColumn(const Column& column, std::size_t rows)
      : to_right(std::holds_alternative<NumberCells>(column.cells)) {
    cells.push_back(printable(column.name));
    for (std::size_t row = 0; row < rows; ++row) {
      std::string cell;
      append_cell(cell, column, row,
                  [](std::string& out, std::string_view text) { out = printable(text); });
      cells.push_back(cell);
    }
    for (std::size_t row = 0; row <= rows; ++row) {
      width = std::max(width, std::min(characters(cells[row]), max_width));
    }
  }
};

constexpr std::size_t gap = 2;

void append_block(std::string& out, const std::vector<const ShownColumn*>& block) {
  for (std::size_t row = 0; row < block.front()->cells.size(); ++row) {
    for (const ShownColumn* column : block) {
      const std::string_view cell = column->cells[row];
      const std::size_t padding = column->width - std::min(column->width, characters(cell));
      out.append(column->to_right ? padding : 0, ' ').append(cell);
      out.append((column->to_right ? 0 : padding) + gap, ' ');
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
}

/// A table wider than the page goes on in further blocks, each led by its first column.
void append_aligned(std::string& out, std::string_view title, const Table& table,
                    std::size_t page_width) {
  if (table.columns().empty()) return;
  if (!out.empty()) out += '\n';
  if (!title.empty()) out += printable(title) + '\n';
  std::vector<ShownColumn> columns;
  for (const Column& column : table.columns()) columns.emplace_back(column, table.rows());
  std::vector<const ShownColumn*> block;
  std::size_t width = 0;
  for (const ShownColumn& column : columns) {
    if (block.size() > 1 && width + column.width > page_width) {
      append_block(out, block);
      out += '\n';
      block.resize(1);
      width = block.front()->width + gap;
    }
    block.push_back(&column);
    width += column.width + gap;
  }
  append_block(out, block);
}

}  // namespace

std::optional<Format> format_named_by(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".csv") return Format::csv;
  if (extension == ".tsv") return Format::tsv;
  if (extension == ".xlsx") return Format::xlsx;
  if (extension == ".json") return Format::json;
  if (extension == ".txt") return Format::text;
  return std::nullopt;
}

Format format_of(const std::filesystem::path& path) {
  if (const std::optional<Format> format = format_named_by(path)) return *format;
  throw InputError(
      fmt::format("cannot tell the format of {}; end its name in .csv, .tsv, .xlsx, .json or .txt",
                  path.string()));
}

std::string to_csv(const Table& table) { return delimited(table, ','); }

std::string render(const Result& result, Format format, std::size_t page_width) {
  if (format == Format::json) return to_json(result);
  if (format == Format::xlsx) return to_workbook(result);
  if (format != Format::text) return delimited(result.rows, format == Format::csv ? ',' : '\t');
  std::string out;
  append_aligned(out, result.title, result.rows, page_width);
  for (const Section& section : result.sections) {
    if (!section.for_plotting) append_aligned(out, section.title, section.table, page_width);
  }
  return out;
}

}  // namespace remelt::io
