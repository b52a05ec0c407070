#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace remelt::model {

/// A model file is the line "remelt-model FORMAT CRC32 SIZE" and then SIZE bytes of CBOR.
inline constexpr int model_format = 1;

[[nodiscard]] std::string seal(const nlohmann::json& content);

/// Throws InputError if the bytes are no model, are damaged or come from a later format.
[[nodiscard]] nlohmann::json unseal(std::string_view bytes);

/// The CRC-32 of a sealed model in hexadecimal, which identifies it.
[[nodiscard]] std::string checksum_of(std::string_view bytes);

}  // namespace remelt::model
