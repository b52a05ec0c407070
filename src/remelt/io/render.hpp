#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <string>

#include "remelt/core/result.hpp"

namespace remelt::io {

enum class Format : unsigned char { text, csv, tsv, json, xlsx };

/// The format that a file's extension names. Throws InputError for any other extension.
[[nodiscard]] Format format_of(const std::filesystem::path& path);

/// CSV and TSV hold the main table. Text holds every table that is not for plotting, aligned, under
/// its title. JSON holds the whole result: rows, notes, version, each fact and each section.
[[nodiscard]] std::string render(const Result& result, Format format,
                                 std::size_t page_width = std::numeric_limits<std::size_t>::max());

}  // namespace remelt::io
