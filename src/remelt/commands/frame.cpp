#include "remelt/commands/frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/long_form.hpp"

namespace remelt::commands {
namespace {

// After the signature, each cell and each row is closed by a byte that UTF-8 never holds.
constexpr std::string_view signature = "\xF8remelt frame\xF8";
constexpr char text_end = '\xFD';
constexpr char number_end = '\xFE';
constexpr char row_end = '\xFF';

void pack_cell(std::string& bytes, const TextCells& cells, std::size_t row) {
  bytes += cells[row];
  bytes += text_end;
}

void pack_cell(std::string& bytes, const NumberCells& cells, std::size_t row) {
  if (std::isnan(cells.values[row])) {
    bytes += text_end;
    return;
  }
  // Without an exponent, so that heat 100000 is not called 1e+05.
  std::array<char, 400> digits;
  bytes.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                            cells.values[row], std::chars_format::fixed)
                                  .ptr);
  bytes += number_end;
}

bool has_three_decimals(std::string_view number) {
  return number.size() > 4 && number[number.size() - 4] == '.';
}

[[noreturn]] void refuse_layout(const std::string& source) {
  throw InputError(source + ": a frame needs its names as columns, and one record in each row");
}

}  // namespace

void restore_rows(io::Records& records, std::size_t height) {
  if (records.lines.size() == height) return;
  const auto is_row = [&](std::size_t line) { return line >= 2 && line < height + 2; };
  if (records.samples_in_columns || !std::ranges::all_of(records.lines, is_row)) {
    refuse_layout(records.source);
  }
  const auto place = [&](std::size_t row) { return records.lines[row] - 2; };
  std::vector<std::size_t> sources(height);
  std::vector<bool> kept(height);
  for (std::size_t row = 0; row < records.lines.size(); ++row) {
    sources[place(row)] = row;
    kept[place(row)] = true;
  }
  const auto move_rows = [&](auto& by_row) {
    for (auto& [row, entry] : std::exchange(by_row, {})) {
      by_row.emplace(place(row), std::move(entry));
    }
  };
  move_rows(records.faults);
  for (auto& [column, qualifiers] : records.qualifiers) move_rows(qualifiers);

  const Table spread = std::exchange(records.table, {}).take(sources);
  for (Column column : spread.columns()) {
    if (auto* numbers = std::get_if<NumberCells>(&column.cells)) {
      std::erase_if(numbers->unreadable, [&](const auto& cell) { return !kept[cell.first]; });
      for (std::size_t row = 0; row < height; ++row) {
        if (!kept[row]) numbers->values[row] = std::nan("");
      }
    } else {
      const TextCells all = std::exchange(std::get<TextCells>(column.cells), {});
      for (std::size_t row = 0; row < height; ++row) {
        std::get<TextCells>(column.cells).push_back(kept[row] ? all[row] : "");
      }
    }
    records.table.set(std::move(column));
  }
  records.lines.resize(height);
  for (std::size_t row = 0; row < height; ++row) {
    records.lines[row] = row + 2;
    if (kept[row]) continue;
    records.faults.emplace(
        row,
        io::Fault{.message = fmt::format(
                      "line {}: the row is empty, a comment or a summary of others", row + 2)});
  }
}

std::string pack_frame(const Table& table, std::string_view source) {
  if (table.columns().size() > io::max_columns) {
    throw InputError(fmt::format("{}: more than {} columns; give only those that are needed",
                                 source, io::max_columns));
  }
  io::require_cells(table.rows() * table.columns().size(), source);
  std::string bytes(signature);
  for (const Column& column : table.columns()) bytes += column.name + text_end;
  bytes += row_end;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const Column& column : table.columns()) {
      std::visit([&](const auto& cells) { pack_cell(bytes, cells, row); }, column.cells);
    }
    bytes += row_end;
    io::require_cell_text(bytes.size(), source);
  }
  return bytes;
}

bool is_frame(std::string_view bytes) { return bytes.starts_with(signature); }

std::size_t frame_height(std::string_view bytes) {
  if (!is_frame(bytes)) return 0;
  return std::max<std::size_t>(std::ranges::count(bytes, row_end), 1) - 1;
}

io::Grid frame_grid(std::string bytes, std::string_view source) {
  io::Grid grid{.text = std::move(bytes)};
  auto begin = static_cast<std::uint32_t>(signature.size());
  std::uint32_t first_cell = 0;
  for (std::uint32_t at = begin; at < grid.text.size(); ++at) {
    const char byte = grid.text[at];
    if (byte == row_end) {
      const auto width = static_cast<std::uint32_t>(grid.cells.size()) - first_cell;
      if (width > io::max_columns || (!grid.rows.empty() && width != grid.width(0))) {
        throw InputError(fmt::format("{} is not a table", source));
      }
      grid.rows.push_back({{first_cell, width}, static_cast<std::uint32_t>(grid.rows.size() + 1)});
      first_cell += width;
    } else if (byte == text_end || byte == number_end) {
      grid.cells.push_back({begin, at - begin});
      grid.stored_numbers.push_back(byte == number_end);
    } else {
      continue;
    }
    begin = at + 1;
  }
  return grid;
}

io::Records frame_records(const io::Grid& grid, const std::string& source,
                          io::ReadOptions options) {
  options.every_row = true;
  io::Records records = io::interpret(grid, source, options);
  const std::size_t height = grid.rows.size() - 1;
  io::Records unused;
  if (records.lines.size() != height && io::widened(grid, options, unused)) refuse_layout(source);
  restore_rows(records, height);
  return records;
}

std::string as_file(std::string bytes, std::string_view source) {
  if (!is_frame(bytes)) return bytes;
  const io::Grid grid = frame_grid(std::move(bytes), source);
  std::string text;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    for (std::size_t column = 0; column < grid.width(row); ++column) {
      const std::string_view cell = grid.at(row, column);
      const std::string_view quote = grid.is_stored_number(row, column) ? "" : "\"";
      text += quote;
      for (const char letter : cell) {  // Each row stays on its line.
        text.append(letter == '"' ? 2 : 1, letter == '\n' || letter == '\r' ? ' ' : letter);
      }
      // A fourth decimal, so that a stored 1.125 is not taken for thousands.
      if (quote.empty() && has_three_decimals(cell)) text += '0';
      text += quote;
      text += column + 1 < grid.width(row) ? ',' : '\n';
    }
  }
  return text;
}

}  // namespace remelt::commands
