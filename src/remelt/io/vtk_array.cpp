#include "remelt/io/vtk_array.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <span>
#include <string>

#include "remelt/core/control.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io {
namespace {

[[noreturn]] void ends_early() { throw InputError("its data end early"); }
constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

void spend(std::size_t bytes, std::size_t& allowance) {
  if (bytes > allowance) throw InputError("it unpacks to more than the file can hold, or 8 GB");
  allowance -= bytes;
}

constexpr std::uint8_t no_digit = 64;
constexpr auto base64_digits = [] {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> values{};
  values.fill(no_digit);
  for (std::size_t i = 0; i < digits.size(); ++i) values[digits[i]] = static_cast<std::uint8_t>(i);
  return values;
}();

/// Writers differ on whether base64 padding falls between an array's header and its data.
class Bytes {
 public:
  Bytes(std::string_view data, VtkEncoding encoding) : rest_(data), encoding_(encoding) {}

  /// Throws unless this many items can be left.
  void require(std::size_t count, std::size_t item_bytes = 1) const {
    if (count > rest_.size() / item_bytes) ends_early();
  }

  void read(std::span<std::uint8_t> out) {
    if (!encoding_.base64) {
      require(out.size());
      std::copy_n(reinterpret_cast<const std::uint8_t*>(rest_.data()), out.size(), out.data());
      rest_.remove_prefix(out.size());
      return;
    }
    while (!out.empty()) {
      if (bit_count_ == 0) out = out.subspan(read_groups(out));
      if (out.empty()) return;
      out.front() = next_byte();
      out = out.subspan(1);
    }
  }

  std::size_t read_size() {
    std::array<std::uint8_t, 8> bytes{};
    const auto used = std::span(bytes).first(encoding_.wide_headers ? 8 : 4);
    read(used);
    if (encoding_.swapped == (std::endian::native == std::endian::big)) std::ranges::reverse(used);
    std::size_t size = 0;
    for (const std::uint8_t byte : used) size = (size << 8) | byte;
    return size;
  }

 private:
  /// Whole groups of four digits, up to the first space or padding.
  std::size_t read_groups(std::span<std::uint8_t> out) {
    const auto* in = reinterpret_cast<const std::uint8_t*>(rest_.data());
    const std::size_t most = std::min(out.size() / 3, rest_.size() / 4);
    std::size_t groups = 0;
    for (; groups < most; ++groups, in += 4) {
      const unsigned a = base64_digits[in[0]];
      const unsigned b = base64_digits[in[1]];
      const unsigned c = base64_digits[in[2]];
      const unsigned d = base64_digits[in[3]];
      if (((a | b | c | d) & no_digit) != 0) break;
      out[3 * groups] = static_cast<std::uint8_t>((a << 2) | (b >> 4));
      out[(3 * groups) + 1] = static_cast<std::uint8_t>((b << 4) | (c >> 2));
      out[(3 * groups) + 2] = static_cast<std::uint8_t>((c << 6) | d);
    }
    rest_.remove_prefix(4 * groups);
    return 3 * groups;
  }

  std::uint8_t next_byte() {
    for (; bit_count_ < 8; rest_.remove_prefix(1)) {
      if (rest_.empty()) ends_early();
      const char c = rest_.front();
      if (const unsigned digit = base64_digits[static_cast<std::uint8_t>(c)]; digit != no_digit) {
        bits_ = (bits_ << 6) | digit;
        bit_count_ += 6;
      } else if (c == '=') {
        bit_count_ = 0;
      } else if (!is_space(c)) {
        throw InputError("its data end early or are not base64");
      }
    }
    bit_count_ -= 8;
    return static_cast<std::uint8_t>(bits_ >> bit_count_);
  }

  std::string_view rest_;
  VtkEncoding encoding_;
  unsigned bits_ = 0;
  unsigned bit_count_ = 0;
};

using Allocate = std::function<std::span<std::uint8_t>(std::size_t bytes)>;

void inflate_blocks(Bytes& bytes, const Allocate& allocate) {
  const std::size_t blocks = bytes.read_size();
  const std::size_t block_size = bytes.read_size();
  const std::size_t last_size = bytes.read_size();  // 0: the last block is full
  bytes.require(blocks, 4);
  const auto size_of_block = [&](std::size_t i) {
    return i + 1 == blocks && last_size > 0 ? last_size : block_size;
  };
  std::vector<std::size_t> starts(1, 0);
  std::size_t total = 0;
  for (std::size_t i = 0; i < blocks; ++i) {
    const std::size_t packed = bytes.read_size();
    bytes.require(packed);
    starts.push_back(starts.back() + packed);
    bytes.require(starts.back());
    if (size_of_block(i) > packed * deflate_ratio) throw InputError("its block sizes are wrong");
    total += size_of_block(i);
  }
  std::vector<std::uint8_t> packed(starts.back());
  bytes.read(packed);
  const std::span<std::uint8_t> out = allocate(total);
  parallel_for(blocks, [&](std::size_t i) {
    uLongf size = size_of_block(i);
    if (uncompress(out.data() + (i * block_size), &size, packed.data() + starts[i],
                   starts[i + 1] - starts[i]) != Z_OK ||
        size != size_of_block(i)) {
      throw InputError("its compressed data are damaged");
    }
  });
}

template <std::size_t index = 0>
std::optional<MeshValues> values_from(std::string_view type) {
  if constexpr (index < vtk_type_names.size()) {
    if (type == vtk_type_names[index]) return MeshValues(std::in_place_index<index>);
    return values_from<index + 1>(type);
  }
  return std::nullopt;
}

}  // namespace

std::optional<MeshValues> values_of_type(std::string_view type) { return values_from(type); }

void read_ascii_array(std::string_view text, MeshValues& values, std::size_t& allowance) {
  std::visit(
      [&]<class Number>(std::vector<Number>& numbers) {
        const char* const end = text.data() + text.size();
        for (const char* at = text.data(); (at = std::find_if_not(at, end, is_space)) != end;) {
          // A Float32 array may be written with a double's range.
          std::conditional_t<std::is_integral_v<Number>, Number, double> number{};
          const auto [next, error] = std::from_chars(*at == '+' ? at + 1 : at, end, number);
          if (error != std::errc() || (next != end && !is_space(*next))) {
            throw InputError(cite({at, std::find_if(at, end, is_space)}) +
                             " is not a number of its type");
          }
          numbers.push_back(static_cast<Number>(number));
          at = next;
        }
        spend(std::span(numbers).size_bytes(), allowance);
      },
      values);
}

void read_binary_array(std::string_view data, VtkEncoding encoding, MeshValues& values,
                       std::size_t& allowance) {
  const std::size_t width =
      std::visit([]<class Number>(const std::vector<Number>&) { return sizeof(Number); }, values);
  std::span<std::uint8_t> filled;
  const Allocate allocate = [&](std::size_t size) {
    if (size % width != 0) throw InputError("its size does not suit its type");
    spend(size, allowance);
    std::visit(
        [&](auto& numbers) {
          numbers.resize(size / width);
          filled = {reinterpret_cast<std::uint8_t*>(numbers.data()), size};
        },
        values);
    return filled;
  };
  Bytes bytes(data, encoding);
  if (encoding.zlib) {
    inflate_blocks(bytes, allocate);
  } else {
    const std::size_t size = bytes.read_size();
    bytes.require(size);
    bytes.read(allocate(size));
  }
  for (std::size_t i = 0; encoding.swapped && i < filled.size(); i += width) {
    std::ranges::reverse(filled.subspan(i, width));
  }
}

}  // namespace remelt::io
