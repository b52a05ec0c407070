#include "remelt/io/csv_points.hpp"
#include "remelt/io/decode.hpp"
#include "remelt/io/delimited.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/records.hpp"
#include "remelt/io/xlsx_reader.hpp"

namespace remelt::io {

Grid parse_grid(std::string bytes, std::string_view source, const ReadOptions& options) {
  if (is_zip_archive(bytes)) return read_workbook(bytes, source, options);
  return split_delimited(decode(std::move(bytes), source), source, [&](const Grid& top) {
    constexpr std::size_t coordinates = 3;
    return find_header(top, options).known + (points_header(top) ? coordinates : 0);
  });
}

}  // namespace remelt::io
