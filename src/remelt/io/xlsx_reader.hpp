#pragma once

#include <string_view>

#include "remelt/io/grid.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

[[nodiscard]] inline bool is_zip_archive(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

/// The cells of the sheet that the options name, or else of the one that holds a table. Throws
/// InputError, listing the sheets, if several could be meant.
[[nodiscard]] Grid read_workbook(std::string_view bytes, std::string_view source,
                                 const ReadOptions& options);

}  // namespace remelt::io
