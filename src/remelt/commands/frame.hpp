#pragma once

#include <string>
#include <string_view>

#include "remelt/core/table.hpp"
#include "remelt/io/records.hpp"

/// A caller's table in memory, packed as bytes so that it can be held in place of a file.
namespace remelt::commands {

/// Throws InputError if the table is past the limits of a file.
[[nodiscard]] std::string pack_frame(const Table& table, std::string_view source);

[[nodiscard]] bool is_frame(std::string_view bytes);

/// Its names are line 1, as they would be in a file. Throws InputError if the bytes are damaged.
[[nodiscard]] io::Grid frame_grid(std::string bytes, std::string_view source);

/// A record for each row of the frame. One that a file would lose, such as an empty row, is a
/// fault.
[[nodiscard]] io::Records frame_records(const io::Grid& grid, const std::string& source,
                                        io::ReadOptions options);

/// Gives each row that the reader left out of a frame of this height its place again, as a fault.
void restore_rows(io::Records& records, std::size_t height);

/// The rows of a frame; 0 for other bytes.
[[nodiscard]] std::size_t frame_height(std::string_view bytes);

/// For a job that tells files apart by itself: a frame as CSV, and other bytes as they are.
[[nodiscard]] std::string as_file(std::string bytes, std::string_view source);

}  // namespace remelt::commands
