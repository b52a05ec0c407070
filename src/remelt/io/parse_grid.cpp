#include "remelt/io/aligned.hpp"
#include "remelt/io/csv_points.hpp"
#include "remelt/io/decode.hpp"
#include "remelt/io/delimited.hpp"
#include "remelt/io/grid_rows.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/records.hpp"
#include "remelt/io/spectral_lines.hpp"
#include "remelt/io/xlsx_reader.hpp"

namespace remelt::io {
namespace {

/// Times, temperatures and probes called B or P are also a logger's, whose reader cuts at spaces.
bool is_beyond_a_log(std::string_view header) {
  const KnownColumn* column = quantity_named(header);
  return header == "heat" || (column != nullptr && column->name.size() > 1 &&
                              column->name != "time_h" && column->name != "T_C");
}

bool ends_in_separator(std::string_view cell) { return cell.ends_with(',') || cell.ends_with(';'); }

std::optional<Grid> aligned_table(std::string_view text, std::string_view source,
                                  const ReadOptions& options) {
  return split_aligned(text, source, [&](const Grid& top) -> std::size_t {
    const HeaderRow header = find_header(top, options);
    if (header.known == 0 || count_cells(top, header.row, ends_in_separator) > 0) return 0;
    const bool is_table =
        header.column != std::string::npos || count_cells(top, header.row, is_beyond_a_log) > 0;
    return is_table ? header.known : 0;
  });
}

}  // namespace

Grid parse_grid(std::string bytes, std::string_view source, const ReadOptions& options) {
  if (is_zip_archive(bytes)) return read_workbook(bytes, source, options);
  std::string text = decode(std::move(bytes), source);
  const Separator separator = find_separator(text, source, [&](const Grid& top) {
    constexpr std::size_t coordinates = 3;
    return find_header(top, options).known + (points_header(top) ? coordinates : 0);
  });
  if (separator.known < 2) {
    if (std::optional<Grid> grid = aligned_table(text, source, options)) return std::move(*grid);
  }
  return split_delimited(std::move(text), source, separator.mark);
}

}  // namespace remelt::io
