#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace remelt::model {

/// A model file is the line "remelt-model FORMAT CRC32 SIZE" and then SIZE bytes of CBOR.
inline constexpr int model_format = 1;

[[nodiscard]] std::string seal(const nlohmann::json& content);

/// Throws InputError if the bytes are no model, are damaged or come from a later format.
[[nodiscard]] nlohmann::json unseal(std::string_view bytes);

/// Passes the content to read, and gives every fault in it the file's name.
void open_model(std::string_view bytes, const std::string& source,
                const std::function<void(const nlohmann::json&)>& read);

/// False for earlier equations. Throws InputError for later ones, or a model of another kind.
[[nodiscard]] bool has_current_equations(const nlohmann::json& content, std::string_view kind,
                                         int current);

/// The CRC-32 of a sealed model in hexadecimal, which identifies it.
[[nodiscard]] std::string checksum_of(std::string_view bytes);

}  // namespace remelt::model
