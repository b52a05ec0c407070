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

void convert(std::string& bytes, const std::string& encoding, std::string_view source) {
  iconv_t opened = encoding.empty() ? nullptr : iconv_open("UTF-8", encoding.c_str());
  if (opened == nullptr || reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw InputError(fmt::format("{}: not text in any known encoding; {}", source, remedy));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  // The ASCII at the end of UTF-8, often all below the header, can stay as it is.
  const auto last = std::find_if_not(bytes.rbegin(), bytes.rend(), is_ascii);
  const std::size_t size = encoding == "UTF-8" ? bytes.rend() - last : bytes.size();
  std::string text;
  text.reserve(size);
  std::array<char, 16384> block;
  char* in = bytes.data();
  for (std::size_t left = size; left > 0;) {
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
  bytes.replace(0, size, text);
}

}  // namespace

std::string decode(std::string bytes, std::string_view source) {
  refuse_other_formats(bytes, source);
  if (const std::string sample = telling_lines(bytes); !sample.empty()) {
    convert(bytes, encoding_of(sample), source);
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
