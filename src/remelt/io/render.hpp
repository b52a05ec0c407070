#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>

#include "remelt/core/result.hpp"

namespace remelt::io {

enum class Format : unsigned char { text, csv, tsv, json, xlsx };

/// The format that a file's extension names, if any.
[[nodiscard]] std::optional<Format> format_named_by(const std::filesystem::path& path);
/// The same, but throws InputError for any other extension.
[[nodiscard]] Format format_of(const std::filesystem::path& path);

[[nodiscard]] std::string to_csv(const Table& table);

/// CSV and TSV hold the main table. Text holds every table that is not for plotting, aligned, under
/// its title. JSON holds the whole result: rows, notes, version, each fact and each section.
[[nodiscard]] std::string render(const Result& result, Format format,
                                 std::size_t page_width = std::numeric_limits<std::size_t>::max());

}  // namespace remelt::io
