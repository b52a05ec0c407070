#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "remelt/core/result.hpp"
#include "remelt/io/records.hpp"

namespace remelt::jobs {

struct Reading {
  Result result;
  std::string mapping;  ///< the bytes of a mapping file; empty for a part
};

/// What was understood, assumed and dropped of a table, a logger's file or an STL part. Doubtful
/// rows count as failed. Throws InputError, with all causes, if no row is sound.
[[nodiscard]] Reading read(std::string bytes, const std::string& source,
                           const io::ReadOptions& options = {});

/// The same from a file's cells.
[[nodiscard]] Reading read(const io::Grid& grid, const std::string& source,
                           const io::ReadOptions& options = {});

/// The same from a table that is already read, such as a joined one.
[[nodiscard]] Result read(const io::Records& records);

/// The section "columns" alone, for a table that read refuses.
[[nodiscard]] Section columns_section(const std::vector<io::HeaderReading>& headers);

/// Whether read takes this file for an STL part, which has no cells.
[[nodiscard]] bool is_part(std::string_view bytes, std::string_view source);

}  // namespace remelt::jobs
