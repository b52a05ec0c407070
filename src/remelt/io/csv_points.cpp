#include "remelt/io/csv_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <charconv>

#include "remelt/core/error.hpp"
#include "remelt/core/units.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

using AxisColumns = std::array<std::optional<std::size_t>, 3>;

std::optional<std::size_t> axis_of(std::string_view header) {
  if (header.size() > 40) return {};
  std::string key = key_of(header);
  std::erase(key, '%');
  bool is_named = false;
  for (const std::string_view word :
       {"coordinates", "coordinate", "coords", "coord", "points", "point", "position", "pos",
        "location", "centroid", "centers", "center", "centre", "cell", "node"}) {
    if (const std::size_t at = key.find(word); at != std::string::npos) {
      key.erase(at, word.size());
      is_named = true;
    }
  }
  for (const std::string_view unit : {"", "m", "mm", "cm", "um", "in", "inch"}) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (key == fmt::format("{}{}", "xyz"[axis], unit)) return axis;
      if (is_named && key == fmt::format("{}{}", axis, unit)) return axis;
    }
  }
  return {};
}

AxisColumns axis_columns(const Grid& grid, std::size_t row) {
  AxisColumns columns;
  for (std::size_t i = 0; i < grid.width(row); ++i) {
    if (const auto axis = axis_of(grid.at(row, i)); axis && !columns[*axis]) columns[*axis] = i;
  }
  return columns;
}

/// Programs write no thousands marks, so outside a comma-separated file a comma is a decimal one.
std::optional<double> number_in(std::string_view cell, char separator) {
  double value = 0;
  const auto reads = [&](std::string_view text) {
    const auto [next, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && next == text.data() + text.size();
  };
  if (reads(cell)) return value;
  if (is_blank(cell)) return no_value;
  std::string text(trim(cell));
  if (text.starts_with('+')) text.erase(0, 1);
  if (separator != ',') std::ranges::replace(text, ',', '.');
  return reads(text) ? std::optional(value) : std::nullopt;
}

/// Such as 0417, whose zero a number would lose.
bool is_identifier(std::string_view cell) {
  return cell.size() > 1 && cell.front() == '0' && std::ranges::all_of(cell, is_digit);
}

/// Such as 1.250,5. A word or 1.#INF is a mask, but this was meant as a value.
bool is_broken_number(std::string_view cell, char separator) {
  return std::ranges::any_of(cell, is_digit) && cell.find('#') == std::string_view::npos &&
         !number_in(cell, separator);
}

/// Nothing if the column is mostly text, or holds identifiers.
std::optional<std::vector<double>> numbers_of(const Grid& grid, std::size_t first,
                                              std::size_t column) {
  std::vector<double> values(grid.rows.size() - first);
  std::atomic<std::size_t> texts = 0;
  std::atomic<bool> names = false;
  for_stretches(values.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const std::string_view cell = grid.at(first + i, column);
      const std::optional<double> number = number_in(cell, grid.separator);
      values[i] = number.value_or(no_value);
      if (!number) ++texts;
      if (is_identifier(cell)) names = true;
    }
  });
  if (names || 2 * texts > values.size()) return {};
  return values;
}

}  // namespace

std::optional<std::size_t> points_header(const Grid& grid) {
  for (std::size_t row = 0; row < std::min(grid.rows.size(), max_header_row); ++row) {
    const AxisColumns columns = axis_columns(grid, row);
    if (columns[0] && columns[1]) return row;
  }
  return {};
}

MeshField read_points(const Grid& grid, std::size_t header, std::string source) {
  MeshField field{.source = std::move(source)};
  const auto fail = [&](std::size_t row, std::string_view problem) {
    throw InputError(fmt::format("{}, line {}: {}", field.source, grid.rows[row].line, problem));
  };
  const AxisColumns axes = axis_columns(grid, header);
  const bool has_units = header + 1 < grid.rows.size() &&
                         !number_in(grid.at(header + 1, axes[0].value_or(0)), grid.separator);
  const std::size_t first = header + (has_units ? 2 : 1);
  if (first == grid.rows.size()) fail(header, "no points under the header");
  std::size_t width = grid.width(header);
  while (trim(grid.at(header, width - 1)).empty()) --width;
  for (std::size_t row = first; row < grid.rows.size(); ++row) {
    if (grid.width(row) >= width && trim(grid.at(row, width)).empty()) continue;
    fail(row, fmt::format("{} cells under {} headers. The file is truncated or damaged: copy or "
                          "export it again",
                          grid.width(row), width));
  }
  const std::size_t count = grid.rows.size() - first;
  std::vector<double> points(3 * count);
  for (std::size_t column = 0; column < width; ++column) {
    std::string name(trim(grid.at(header, column)));
    const std::string_view unit = has_units ? trim(grid.at(header + 1, column)) : "";
    if (!is_blank(unit)) name += fmt::format(" [{}]", unit);
    auto numbers = numbers_of(grid, first, column);
    if (const std::size_t axis = std::ranges::find(axes, column) - axes.begin(); axis < 3) {
      for (std::size_t i = 0; i < count; ++i) {
        points[(3 * i) + axis] = numbers ? (*numbers)[i] : no_value;
        if (!is_coordinate(points[(3 * i) + axis])) {
          fail(first + i, fmt::format("column {} needs a number for every point", cite(name)));
        }
      }
      field.axes[axis] = name;
    } else if (numbers) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::string_view cell = has_value((*numbers)[i]) ? "" : grid.at(first + i, column);
        if (cell.empty() || !is_broken_number(cell, grid.separator)) continue;
        fail(first + i, fmt::format("{} in column {} is not a plain number: correct or empty it",
                                    cite(cell), cite(name)));
      }
      field.mesh.point_arrays.push_back({name, std::move(*numbers)});
    } else {
      TextCells cells;
      for (std::size_t i = 0; i < count; ++i) cells.push_back(grid.at(first + i, column));
      while (field.labels.find(name) != nullptr) name += '_';
      field.labels.set({name, std::move(cells)});
    }
  }
  field.mesh.points = std::move(points);
  return field;
}

}  // namespace remelt::io
