// An input is a zip archive, or else the XML parts of a workbook, which are packed here so that
// their checksums hold.

#include <algorithm>
#include <array>

#include "harness.hpp"
#include "remelt/io/xlsx_package.hpp"
#include "remelt/io/xlsx_reader.hpp"

namespace remelt::fuzz {
namespace {

/// In the order of seeds.py.
constexpr std::array<const char*, 7> part_names{
    "_rels/.rels", "book", "_rels/book.rels", "styles", "strings", "sheet_1", "sheet_2"};

/// A part is read in blocks. A vertical tab in a small input marks where the first one ends.
std::string padded(std::string_view part) {
  constexpr std::size_t block = 1 << 16;
  const std::size_t mark = part.find('\v');
  if (mark >= block) return std::string(part);
  return std::string(block - mark, ' ').append(part).erase(block, 1);
}

std::string packed(std::string_view bytes) {
  const std::vector<std::string_view> files = files_of(bytes);
  std::vector<io::xlsx::NamedPart> parts;
  for (std::size_t i = 0; i < std::min(files.size(), part_names.size()); ++i) {
    if (i == 0 || !files[i].empty()) parts.push_back({part_names[i], padded(files[i])});
  }
  return io::xlsx::pack(parts);
}

}  // namespace

void exercise(std::string_view bytes) {
  const io::ReadOptions options = take_options(bytes);
  const std::string archive = io::is_zip_archive(bytes) ? std::string(bytes) : packed(bytes);
  check_records(io::parse_records(archive, "f.xlsx", options));
}

}  // namespace remelt::fuzz
