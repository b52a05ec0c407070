#include "remelt/io/limits.hpp"

#include <fmt/format.h>

#include "remelt/core/error.hpp"

namespace remelt::io {

void require_size(std::size_t bytes, std::string_view source) {
  if (bytes <= max_file_bytes) return;
  throw InputError(fmt::format("{}: larger than the limit of {} GB; split the file", source,
                               max_file_bytes / 1'000'000'000));
}

void require_unpacked(std::size_t bytes, std::string_view source) {
  if (bytes <= max_unpacked_bytes) return;
  throw InputError(
      fmt::format("{}: unpacks to more than the limit of {} GB; split it, or save the sheet as CSV",
                  source, max_unpacked_bytes / 1'000'000'000));
}

void require_cell_text(std::size_t bytes, std::string_view source) {
  if (bytes <= max_file_bytes) return;
  throw InputError(fmt::format("{}: its cells hold more than the limit of {} GB; split the sheet",
                               source, max_file_bytes / 1'000'000'000));
}

void require_cells(std::size_t cells, std::string_view source) {
  if (cells <= max_cells) return;
  throw InputError(fmt::format("{}: more than the limit of {} million cells; split the file",
                               source, max_cells / 1'000'000));
}

}  // namespace remelt::io
