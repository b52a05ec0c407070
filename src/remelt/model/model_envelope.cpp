#include "remelt/model/model_envelope.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "remelt/core/error.hpp"
#include "remelt/learn/blob.hpp"

namespace remelt::model {
namespace {

constexpr std::string_view magic = "remelt-model ";

std::string_view body_of(std::string_view bytes) { return bytes.substr(bytes.find('\n') + 1); }

std::string checksum(std::string_view body) {
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string header(int format, std::string_view body) {
  return fmt::format("{}{} {} {}\n", magic, format, checksum(body), body.size());
}

/// Takes one item of CBOR. False unless it is of the kinds that seal writes, and nests no deeper
/// than this: the parser recurses for each level, and sets no limit.
bool skip_item(std::string_view& rest, int depth) {
  if (rest.empty() || depth == 0) return false;
  enum : unsigned char { bytes = 2, text, array, map, tag };
  const unsigned kind = static_cast<unsigned char>(rest[0]) >> 5;
  const unsigned code = rest[0] & 31;  // the count itself, or from 24 its width
  const std::size_t width = code < 24 ? 0 : 1U << (code - 24);
  if (kind == tag || width > 8 || width >= rest.size()) return false;
  std::size_t count = width == 0 ? code : 0;
  for (const unsigned char byte : rest.substr(1, width)) count = (count << 8) | byte;
  rest.remove_prefix(1 + width);
  if (kind < bytes || kind > map) return true;
  if (count > rest.size()) return false;
  if (kind <= text) {
    rest.remove_prefix(count);
    return true;
  }
  for (std::size_t left = kind == map ? 2 * count : count; left > 0; --left) {
    if (!skip_item(rest, depth - 1)) return false;
  }
  return true;
}

}  // namespace

std::string seal(const nlohmann::json& content) {
  std::string body;
  nlohmann::json::to_cbor(content, body);
  return header(model_format, body) + body;
}

nlohmann::json unseal(std::string_view bytes) {
  if (!bytes.starts_with(magic)) {
    throw InputError("this is not a remelt model: make one with `remelt train TESTS -o MODEL`");
  }
  int format = 0;
  std::from_chars(bytes.data() + magic.size(), bytes.data() + bytes.size(), format);
  if (format > model_format) {
    throw InputError(
        fmt::format("the model has format {}, and this remelt reads up to {}: "
                    "upgrade remelt",
                    format, model_format));
  }
  const std::string_view body = body_of(bytes);
  if (!bytes.starts_with(header(model_format, body))) {
    throw InputError(
        "the model is damaged or cut short (its checksum does not match): copy it again, or train "
        "it again");
  }
  constexpr int deepest = 32;
  std::string_view rest = body;
  learn::require_intact(skip_item(rest, deepest), "content");
  return nlohmann::json::from_cbor(body, true, false);
}

void open_model(std::string_view bytes, const std::string& source,
                const std::function<void(const nlohmann::json&)>& read) {
  try {
    read(unseal(bytes));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  } catch (const nlohmann::json::exception&) {
    throw InputError(fmt::format("{}: the model is damaged: train it again", source));
  }
}

bool has_current_equations(const nlohmann::json& content, std::string_view kind, int current) {
  if (learn::read_member(content, "kind") != kind) {
    throw InputError(kind == "sdas" ? "this is not an SDAS model: train one on measured sections"
                                    : "this is not a strength model: train one on tensile tests");
  }
  const int equations = learn::read_count(content, "equations");
  if (equations > current) {
    throw InputError("the model was made by a later remelt, for other equations: upgrade remelt");
  }
  return equations == current;
}

std::string checksum_of(std::string_view bytes) { return checksum(body_of(bytes)); }

}  // namespace remelt::model
