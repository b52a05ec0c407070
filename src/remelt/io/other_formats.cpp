#include "remelt/io/other_formats.hpp"

#include <fmt/format.h>

#include <array>
#include <string>

#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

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

}  // namespace

void refuse(const OtherFormat& format, std::string_view source) {
  throw InputError(fmt::format("{}: this is {}, which remelt does not read; {}", source,
                               format.name, format.remedy));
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

}  // namespace remelt::io
