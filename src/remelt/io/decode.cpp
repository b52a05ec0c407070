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
#include "remelt/io/other_formats.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

constexpr std::string_view remedy = "save or export the table as CSV (UTF-8)";

/// uchardet knows UTF-16 only by its byte order mark. Without one, a table's digits and separators
/// still put a zero in every other byte. Empty if they do not.
std::string unmarked_utf16(std::string_view bytes) {
  if (bytes.size() % 2 != 0 || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return {};
  const std::string_view head = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < head.size(); ++i) zeros[i % 2] += head[i] == '\0' ? 1 : 0;
  const auto [few, many] = std::ranges::minmax(zeros);
  if (8 * many <= head.size() || 10 * few > many) return {};
  return zeros[1] == many ? "UTF-16LE" : "UTF-16BE";
}

/// How many bytes at the start are ASCII. Whole blocks are tested in vector registers.
std::size_t ascii_run(std::string_view bytes) {
  constexpr std::size_t block = 32;
  std::size_t at = 0;
  for (; at + block <= bytes.size(); at += block) {
    char bits = 0;
    for (std::size_t i = 0; i < block; ++i) bits |= bytes[at + i];
    if (!is_ascii(bits)) break;
  }
  return std::find_if_not(bytes.begin() + at, bytes.end(), is_ascii) - bytes.begin();
}

/// The first lines that are not ASCII. Only they tell encodings apart, and uchardet is slow.
std::string telling_lines(std::string_view bytes) {
  constexpr std::size_t enough = 8192;
  std::string sample;
  while (sample.size() < enough) {
    const std::size_t at = ascii_run(bytes);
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

bool holds_word(std::string_view text, std::string_view word) {
  const auto is_gap = [](char c) { return is_ascii(c) && !is_lower(to_lower(c)); };
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || is_gap(text[at - 1])) && (end == text.size() || is_gap(text[end]))) return true;
  }
  return false;
}

/// uchardet tells code pages apart by their letters, and a table may have none but its units.
std::string settled_by_units(std::string_view sample, std::string guess) {
  constexpr std::array<std::string_view, 6> multibyte{"UTF", "BIG5", "GB", "SHIFT", "EUC", "UHC"};
  if (std::ranges::any_of(multibyte, [&](auto name) { return guess.starts_with(name); })) {
    return guess;
  }
  struct Sign {
    std::string_view bytes, encoding;
    std::string_view shared_with = "none";  ///< code pages, by the start of their names
  };
  constexpr std::array<Sign, 11> units{{
      {"mm\262", "WINDOWS-1252"},
      {"N\272", "WINDOWS-1252"},
      {"\272C", "WINDOWS-1252"},
      {"\265m", "WINDOWS-1252", "WINDOWS-125"},
      {"\261", "WINDOWS-1252", "WINDOWS-125"},
      {"mm\375", "IBM850"},
      {"\346m", "IBM850"},
      {"\370C", "IBM850", "IBM8"},
      {"\370F", "IBM850", "IBM8"},
      {"\241C", "MACINTOSH", "MAC-"},
      {"\241F", "MACINTOSH", "MAC-"},
  }};
  for (const Sign& unit : units) {
    if (!holds_word(sample, unit.bytes)) continue;
    return guess.starts_with(unit.shared_with) ? guess : std::string(unit.encoding);
  }
  return guess;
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

/// The runs of bytes that are not ASCII, with a space after each.
std::string beyond_ascii(std::string_view bytes) {
  std::string runs;
  for (std::size_t at = 0; (at = ascii_run(bytes)) < bytes.size();) {
    for (; at < bytes.size() && !is_ascii(bytes[at]); ++at) runs += bytes[at];
    runs += ' ';
    bytes.remove_prefix(at);
  }
  return runs;
}

/// UTF-8 needs no converting, and only what is beyond ASCII needs checking.
bool is_utf8(std::string_view bytes) {
  std::string runs = beyond_ascii(bytes);
  try {
    convert(runs, "UTF-8", "");
  } catch (const InputError&) {
    return false;
  }
  return true;
}

}  // namespace

std::string decode(std::string bytes, std::string_view source) {
  refuse_other_formats(bytes, source);
  const std::string utf16 = unmarked_utf16(bytes);
  if (const std::string sample = telling_lines(bytes); !sample.empty() || !utf16.empty()) {
    const std::string encoding =
        utf16.empty() ? settled_by_units(sample, encoding_of(sample)) : utf16;
    if (encoding != "UTF-8" || !is_utf8(bytes)) bytes = convert(bytes, encoding, source);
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
