#pragma once

#include <concepts>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "remelt/learn/matrix.hpp"

// Numbers in a stored model. Arrays are little-endian binary, so they come back exactly. Every
// reader throws InputError for content that is missing, of another type or size, or not finite.
namespace remelt::learn {

template <class T>
concept BlobValue =
    std::same_as<T, float> || std::same_as<T, double> || std::same_as<T, std::int32_t>;

template <BlobValue T>
[[nodiscard]] nlohmann::json to_blob(const std::vector<T>& values);
[[nodiscard]] nlohmann::json to_blob(const Matrix& matrix);

/// Each reads the member `key` of `object`.
template <BlobValue T>
[[nodiscard]] std::vector<T> read_vector(const nlohmann::json& object, std::string_view key);
[[nodiscard]] Matrix read_matrix(const nlohmann::json& object, std::string_view key);
[[nodiscard]] double read_number(const nlohmann::json& object, std::string_view key);
/// A whole number from 0 to 2^31 - 1.
[[nodiscard]] int read_count(const nlohmann::json& object, std::string_view key);
[[nodiscard]] const nlohmann::json& read_member(const nlohmann::json& object, std::string_view key);

/// Unless `intact`, throws the InputError that says that this part of the model is damaged.
void require_intact(bool intact, std::string_view part);

}  // namespace remelt::learn
