#include "remelt/io/decode.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <uchardet/uchardet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::string_view remedy = "save or export the table as CSV (UTF-8)";

constexpr std::string_view export_table = "export the table as CSV or .xlsx from its source";
constexpr std::string_view unpack = "unpack it and give the table inside";

/// Old and encrypted Office files are the same container, with streams named in UTF-16.
[[noreturn]] void refuse_compound_file(std::string_view bytes, std::string_view source) {
  constexpr std::array<OtherFormat, 2> formats{{
      {"EncryptedPackage", "a password-protected workbook",
       "save a copy as .xlsx without the password or protection label"},
      {"WordDocument", "a Word document", copy_to_workbook},
  }};
  for (const OtherFormat& format : formats) {
    std::string wide;
    for (const char c : format.sign) wide += {c, '\0'};
    if (bytes.find(wide) != std::string_view::npos) refuse(format, source);
  }
  refuse({"", "an old Excel workbook (.xls)", save_as_workbook}, source);
}

void refuse_other_formats(std::string_view bytes, std::string_view source) {
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) refuse_compound_file(bytes, source);
  constexpr std::array<OtherFormat, 20> formats{{
      {"%pdf-", "a PDF document", export_table},
      {"{\\rtf", "an RTF document", copy_to_workbook},
      {"<!doctypehtml", "an HTML page", save_as_workbook},
      {"<html", "an HTML page", save_as_workbook},
      {"<table", "an HTML page", save_as_workbook},
      {"mime-version:", "a web archive or an e-mail", export_table},
      {"<?xml", "an XML document", export_table},
      {"<!", "an XML document", export_table},
      {"{\"", "a JSON document", export_table},
      {"[{\"", "a JSON document", export_table},
      {"sqliteformat3", "an SQLite database", export_table},
      {"par1\x15", "a Parquet file", export_table},
      {"\x89hdf", "an HDF5 file", export_table},
      {"\x89png", "a PNG image", export_table},
      {"\xFF\xD8\xFF", "a JPEG image", export_table},
      {"pk\x03\x04", "a workbook or zip archive in place of text", "give a CSV file"},
      {"\x1F\x8B", "a gzip archive", unpack},
      {"7z\xBC\xAF", "a 7-Zip archive", unpack},
      {"rar!\x1A", "a RAR archive", unpack},
      {"\xFD\x37zxz", "an xz archive", unpack},
  }};
  constexpr std::string_view spaces = " \t\r\n";
  std::string head = lower_case(bytes.substr(0, 256));
  std::erase_if(head, [&](char c) { return spaces.find(c) != std::string_view::npos; });
  for (const OtherFormat& format : formats) {
    if (head.starts_with(format.sign)) refuse(format, source);
  }
  const std::string_view solid = bytes.substr(0, bytes.find_last_not_of(spaces) + 1);
  if (head.starts_with('<') && solid.ends_with('>') &&
      (solid.find("</") != std::string_view::npos || solid.ends_with("/>"))) {
    refuse({"", "an XML or HTML document", export_table}, source);
  }
}

/// uchardet knows UTF-16 only by its byte order mark. Without one, a table's digits and separators
/// still put a zero in every other byte. Empty if they do not.
std::string unmarked_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return {};
  const std::string_view head = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < head.size(); ++i) zeros[i % 2] += head[i] == '\0' ? 1 : 0;
  const auto [few, many] = std::ranges::minmax(zeros);
  if (4 * many <= head.size() || 10 * few > many) return {};
  return zeros[1] == many ? "UTF-16LE" : "UTF-16BE";
}

/// The first lines that are not ASCII. Only they tell encodings apart, and uchardet is slow.
std::string telling_lines(std::string_view bytes) {
  constexpr std::size_t enough = 8192;
  std::string sample;
  while (sample.size() < enough) {
    const std::size_t at = std::ranges::find_if_not(bytes, is_ascii) - bytes.begin();
    if (at == bytes.size()) break;
    const std::size_t begin = bytes.find_last_of("\r\n", at) + 1;
    const std::size_t end = std::min(bytes.find_first_of("\r\n", at), bytes.size());
    const std::size_t from = std::max(begin, at - std::min<std::size_t>(at, 80));
    sample.append(bytes.substr(from, std::min(end - from, enough))).push_back('\n');
    bytes.remove_prefix(end);
  }
  return sample;
}

std::string encoding_of(std::string sample) {
  // uchardet 0.0.8 takes the UTF-8 of emoji (F0 9F ...) as invalid, but knows the next plane.
  for (std::size_t at = 0; (at = sample.find("\xF0\x9F", at)) != std::string::npos;) {
    sample[++at] = '\xA0';
  }
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  // uchardet trusts UTF-8 only after six characters, and a file may hold a single degree sign.
  constexpr std::ptrdiff_t convincing_bytes = 24;
  const auto telling = std::ssize(sample) - std::ranges::count_if(sample, is_ascii);
  for (std::ptrdiff_t seen = 0; seen < convincing_bytes; seen += telling) {
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
  }
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

std::string convert(std::string& bytes, const std::string& encoding, std::string_view source) {
  iconv_t opened = encoding.empty() ? nullptr : iconv_open("UTF-8", encoding.c_str());
  if (opened == nullptr || reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw InputError(fmt::format("{}: not text in any known encoding; {}", source, remedy));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  text.reserve(bytes.size());
  std::array<char, 16384> block;
  char* in = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    char* out = block.data();
    std::size_t room = block.size();
    const bool failed =
        iconv(opened, &in, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
    text.append(block.data(), out);
    if (failed) {
      throw InputError(fmt::format("{}, line {}: bytes that are not {} text; {}", source,
                                   1 + count_line_ends(text), encoding, remedy));
    }
  }
  return text;
}

}  // namespace

void refuse(const OtherFormat& format, std::string_view source) {
  throw InputError(fmt::format("{}: this is {}, which remelt does not read; {}", source,
                               format.name, format.remedy));
}

std::string decode(std::string bytes, std::string_view source) {
  refuse_other_formats(bytes, source);
  const std::string utf16 = unmarked_utf16(bytes);
  if (const std::string sample = telling_lines(bytes); !sample.empty() || !utf16.empty()) {
    bytes = convert(bytes, utf16.empty() ? encoding_of(sample) : utf16, source);
    if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
    refuse_other_formats(bytes, source);
  }
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // the end of a file under DOS
  if (const std::size_t at = bytes.find('\0'); at != std::string::npos) {
    throw InputError(fmt::format("{}, line {}: a zero byte, so this is not plain text; {}", source,
                                 1 + count_line_ends({bytes.data(), at}), remedy));
  }
  return bytes;
}

}  // namespace remelt::io
