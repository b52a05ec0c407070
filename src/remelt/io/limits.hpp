#pragma once

#include <cstddef>
#include <string_view>

namespace remelt::io {

inline constexpr std::size_t max_file_bytes = 1'000'000'000;
/// Of the parts of a workbook that are read.
inline constexpr std::size_t max_unpacked_bytes = 2'000'000'000;
/// Of one row or one shared text of a workbook.
inline constexpr std::size_t max_xml_item_bytes = 10'000'000;
/// Of a workbook's styles, or of what a sheet holds beside its rows.
inline constexpr std::size_t max_xml_piece_bytes = 100'000'000;
inline constexpr std::size_t max_columns = 2'000;
inline constexpr std::size_t max_cells = 250'000'000;
/// The header is among this many rows from the top, not counting empty ones.
inline constexpr std::size_t max_header_row = 100;

/// Throws InputError if this is more than max_file_bytes.
void require_size(std::size_t bytes, std::string_view source);

/// Throws InputError if this is more than max_unpacked_bytes.
void require_unpacked(std::size_t bytes, std::string_view source);

/// Throws InputError if a sheet's cells hold more text than a file may.
void require_cell_text(std::size_t bytes, std::string_view source);

/// Throws InputError if this is more than max_cells.
void require_cells(std::size_t cells, std::string_view source);

}  // namespace remelt::io
