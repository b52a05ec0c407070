#include "remelt/io/stl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "remelt/core/error.hpp"
#include "remelt/io/limits.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t header_bytes = 84;  // 80 of text, then the number of triangles
constexpr std::size_t record_bytes = 50;  // a normal, three corners and 2 spare

[[noreturn]] void refuse(std::string_view place, std::string_view fault) {
  throw InputError(fmt::format("{}: {}; export the part as STL again", place, fault));
}

void require_count(std::size_t triangles, std::string_view source) {
  if (triangles <= most_triangles) return;
  throw InputError(
      fmt::format("{}: more than the limit of {} million triangles; export a coarser mesh", source,
                  most_triangles / 1'000'000));
}

std::uint32_t little_endian(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  for (std::size_t i = 4; i-- > 0;) word = (word << 8) | static_cast<unsigned char>(bytes[at + i]);
  return word;
}

std::vector<Triangle> parse_binary(std::string_view bytes, std::string_view source) {
  if (bytes.size() < header_bytes) refuse(source, "truncated within its header");
  const std::size_t count = little_endian(bytes, header_bytes - 4);
  const std::size_t held = (bytes.size() - header_bytes) / record_bytes;
  if (held != count) {
    refuse(source, fmt::format("{}, or not an STL file: it announces {} triangles and holds {}",
                               held < count ? "truncated" : "damaged", count, held));
  }
  require_count(count, source);
  std::vector<Triangle> triangles(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t n = 0; n < 9; ++n) {
      const auto value = std::bit_cast<float>(
          little_endian(bytes, header_bytes + (i * record_bytes) + (4 * (3 + n))));
      if (!std::isfinite(value)) {
        refuse(source, fmt::format("triangle {} has a corner that is not a finite number", i + 1));
      }
      triangles[i][n / 3][n % 3] = value;
    }
  }
  return triangles;
}

/// The words of an ASCII file, in either letter case.
class Words {
 public:
  Words(std::string_view text, std::string_view source) : text_(text), source_(source) {}

  /// Moves to the next word; false at the end.
  bool next() {
    const auto blank = [&] { return static_cast<unsigned char>(text_[end_]) <= ' '; };
    while (end_ < text_.size() && blank()) ++end_;
    const std::size_t start = end_;
    while (end_ < text_.size() && !blank()) ++end_;
    word_ = text_.substr(start, end_ - start);
    return !word_.empty();
  }

  void skip_line() { end_ = std::min(text_.find_first_of("\r\n", end_), text_.size()); }

  [[nodiscard]] bool is(std::string_view keyword) const {
    return std::ranges::equal(word_, keyword, [](char a, char b) { return (a | 0x20) == b; });
  }

  double number() {
    if (!next()) fail("truncated within a triangle");
    std::string digits(word_.substr(word_.starts_with('+') ? 1 : 0));
    std::ranges::replace(digits, ',', '.');  // some exporters follow the locale
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value)) {
      fail("a corner needs three finite numbers");
    }
    return value;
  }

  [[noreturn]] void fail(std::string_view fault) const {
    const std::string_view before = text_.substr(0, end_ - word_.size());
    refuse(fmt::format("{}, line {}, column {}", source_, std::ranges::count(before, '\n') + 1,
                       before.size() - (before.rfind('\n') + 1) + 1),
           fault);
  }

 private:
  std::string_view text_;
  std::string_view source_;
  std::string_view word_;
  std::size_t end_ = 0;
};

Triangle parse_facet(Words& words) {
  Triangle triangle{};
  std::size_t corners = 0;
  while (!words.is("endfacet")) {
    if (!words.next()) words.fail("truncated within a triangle");
    if (!words.is("vertex")) continue;
    if (corners == 3) words.fail("a facet has more than three corners");
    for (double& x : triangle[corners++]) x = words.number();
  }
  if (corners < 3) words.fail("a facet has fewer than three corners");
  return triangle;
}

std::vector<Triangle> parse_ascii(std::string_view text, std::string_view source) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  Words words(text, source);
  std::vector<Triangle> triangles;
  bool in_solid = false;
  while (words.next()) {
    if (words.is("solid") || words.is("endsolid")) {
      in_solid = words.is("solid");
      words.skip_line();
    } else if (!in_solid) {
      words.fail("not an STL file: 'solid' was expected");
    } else if (words.is("facet")) {
      triangles.push_back(parse_facet(words));
      require_count(triangles.size(), source);
    } else {
      words.fail("truncated or damaged: 'facet' or 'endsolid' was expected");
    }
  }
  if (in_solid) words.fail("truncated before 'endsolid'");
  return triangles;
}

}  // namespace

std::vector<Triangle> parse_stl(std::string_view bytes, std::string_view source) {
  require_size(bytes.size(), source);
  if (bytes.empty()) refuse(source, "the file is empty");
  // Either kind may begin with "solid". But a count below 2^24 has a zero byte, and text has none.
  const bool binary = bytes.substr(0, 2 * header_bytes).find('\0') != std::string_view::npos;
  auto triangles = binary ? parse_binary(bytes, source) : parse_ascii(bytes, source);
  if (triangles.empty()) refuse(source, "the mesh is empty: it has no triangles");
  return triangles;
}

}  // namespace remelt::io
