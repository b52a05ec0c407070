#include "remelt/io/xlsx_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <deque>

#include "remelt/core/error.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/xlsx_address.hpp"
#include "remelt/io/xlsx_merges.hpp"
#include "remelt/io/xlsx_text.hpp"

namespace remelt::io::xlsx {
namespace {

template <class Number>
bool read_whole(std::string_view text, Number& number) {
  const char* const first = text.data();
  const auto [end, error] = std::from_chars(first, first + text.size(), number);
  return error == std::errc() && end == first + text.size();
}

/// The attributes and children of a <c>.
struct CellXml {
  std::string_view address, type;
  std::size_t style = 0;
  pugi::xml_node value, formula, string;

  explicit CellXml(pugi::xml_node cell) {
    for (auto field = cell.first_attribute(); field; field = field.next_attribute()) {
      const char* const name = field.name();
      if (name[1] != '\0') continue;
      if (*name == 'r') address = field.value();
      if (*name == 't') type = field.value();
      if (*name == 's') style = field.as_uint();
    }
    for (pugi::xml_node node = cell.first_child(); node; node = node.next_sibling()) {
      const std::string_view name = local(node.name());
      if (name == "v") value = node;
      if (name == "f") formula = node;
      if (name == "is") string = node;
    }
  }
};

/// Gathers the cells that hold something, and lays them out once the columns in use are known.
class SheetReader {
 public:
  SheetReader(const Workbook& workbook, const Sheet& sheet)
      : workbook_(workbook),
        place_(fmt::format("{}, sheet {}", workbook.package.source(), cite(sheet.name))) {}

  [[nodiscard]] std::size_t rows() const { return grid_.rows.size(); }

  void read_row(pugi::xml_node row) {
    at_ = {.row = row.attribute("r").as_uint(at_.row + 1)};
    const auto first = static_cast<std::uint32_t>(cells_.size());
    for (pugi::xml_node cell = row.first_child(); cell; cell = cell.next_sibling()) {
      if (local(cell.name()) == "c") read_cell(CellXml(cell));
    }
    if (cells_.size() == first) return;
    grid_.rows.push_back({{first, static_cast<std::uint32_t>(cells_.size() - first)}, at_.row});
    hidden_rows_ += row.attribute("hidden").as_bool() ? 1 : 0;
    require_cells(rows() * columns_.size(), place_);
  }

  Grid finish(pugi::xml_node merges, const ReadOptions& options) {
    std::ranges::sort(columns_);
    std::vector<std::uint32_t> positions(max_sheet_columns + 1);
    for (std::uint32_t i = 0; i < columns_.size(); ++i) positions[columns_[i]] = i;
    std::ranges::stable_sort(grid_.rows, {}, &Grid::Row::line);
    grid_.cells.resize(rows() * columns_.size());
    grid_.stored_numbers.resize(grid_.cells.size());
    Grid::Span laid{0, static_cast<std::uint32_t>(columns_.size())};
    for (Grid::Row& row : grid_.rows) {
      auto cell = cells_.begin() + row.cells.begin;
      for (std::size_t i = 0; i < row.cells.size; ++i, ++cell) {
        grid_.cells[laid.begin + positions[cell->column]] = cell->text;
        grid_.stored_numbers[laid.begin + positions[cell->column]] = cell->is_number;
      }
      row.cells = laid;
      laid.begin += laid.size;
    }
    spread_merged_cells(grid_, columns_, merges, options, workbook_.package);
    add_notes();
    return std::move(grid_);
  }

 private:
  struct Cell {
    Grid::Span text;
    std::uint16_t column;
    bool is_number;
  };

  [[noreturn]] void damaged(std::string_view how) const {
    workbook_.package.damaged(fmt::format("row {} has {}", at_.row, how));
  }

  void read_cell(const CellXml& cell) {
    const Address given = parse_address(cell.address);
    at_.column = cell.address.empty() ? at_.column + 1 : given.column;
    if (given.row != 0) at_.row = given.row;
    if (at_.column == 0 || at_.column > max_sheet_columns) damaged("a cell in no column");
    std::string& text = grid_.text;
    const std::size_t before = text.size();
    const bool is_number = append_value(text, cell);
    std::string_view value = std::string_view(text).substr(before);
    if (!is_number) value = trim(value);
    if (value.empty()) return text.resize(before);
    require_cell_text(text.size(), place_);
    cells_.push_back({{static_cast<std::uint32_t>(value.data() - text.data()),
                       static_cast<std::uint32_t>(value.size())},
                      static_cast<std::uint16_t>(at_.column),
                      is_number});
    if (in_use_[at_.column]) return;
    in_use_[at_.column] = true;
    columns_.push_back(at_.column);
    if (columns_.size() > max_columns) {
      throw InputError(
          fmt::format("{}: more than the limit of {} columns; remove some", place_, max_columns));
    }
  }

  /// A program that computes no formulas leaves out their values, or puts 0.
  [[nodiscard]] bool lacks_result(const CellXml& cell, std::string_view value) const {
    if (!cell.formula || cell.string) return false;
    if (value.empty()) return !cell.value || cell.type != "str";
    return workbook_.awaits_calculation && value == "0";
  }

  /// Returns whether the cell is a number.
  bool append_value(std::string& out, const CellXml& cell) {
    const std::string_view value = cell.value.child_value();
    if (lacks_result(cell, value)) {
      if (uncomputed_++ == 0) first_uncomputed_ = at_;
      out.append("=").append(cell.formula.child_value());
    } else if (cell.string) {
      append_string(out, cell.string);
    } else if (value.empty()) {
      return false;
    } else if (cell.type.empty() || cell.type == "n") {
      if (double number = 0; read_whole(value, number) && std::isfinite(number)) {
        return workbook_.styles.format(cell.style).append(out, number);
      }
      out += value;
    } else if (cell.type == "s") {
      std::size_t index = 0;
      if (!read_whole(trim(value), index) || index >= workbook_.strings.size()) {
        damaged("text that the workbook lacks");
      }
      out += workbook_.strings[index];
    } else if (cell.type == "b") {
      out += cell.value.text().as_bool() ? "TRUE" : "FALSE";
    } else if (cell.type == "d") {
      out += value;
      std::replace(out.end() - std::ssize(value), out.end(), 'T', ' ');
    } else {
      append_unescaped(out, value);
    }
    return false;
  }

  void add_notes() {
    if (uncomputed_ > 0) {
      grid_.notes.push_back(fmt::format(
          "{} formula{} no saved result, first in {}{}; open the workbook in a spreadsheet and "
          "save it again",
          uncomputed_, uncomputed_ > 1 ? "s have" : " has",
          column_letters(first_uncomputed_.column), first_uncomputed_.row));
    }
    if (hidden_rows_ > 0) {
      grid_.notes.push_back(fmt::format("{} hidden or filtered row{} read with the others",
                                        hidden_rows_, hidden_rows_ > 1 ? "s are" : " is"));
    }
  }

  const Workbook& workbook_;
  std::string place_;
  Grid grid_;  ///< until it is finished, its rows point into cells_
  std::deque<Cell> cells_;
  std::vector<bool> in_use_ = std::vector<bool>(max_sheet_columns + 1);
  std::vector<std::uint32_t> columns_;
  Address at_;
  Address first_uncomputed_;
  std::size_t uncomputed_ = 0;
  std::size_t hidden_rows_ = 0;
};

}  // namespace

Grid read_sheet(Workbook& workbook, const Sheet& sheet, const ReadOptions& options,
                std::size_t max_rows) {
  SheetReader reader(workbook, sheet);
  const pugi::xml_document rest =
      workbook.package.stream(sheet.part, "sheetData", "row", [&](pugi::xml_node row) {
        reader.read_row(row);
        return reader.rows() < max_rows;
      });
  return reader.finish(child(rest.document_element(), "mergeCells"), options);
}

}  // namespace remelt::io::xlsx
