#include "remelt/learn/blob.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <span>

#include "remelt/core/error.hpp"

namespace remelt::learn {
namespace {

static_assert(std::endian::native == std::endian::little,
              "arrays are stored as they lie in memory");

template <class T>
nlohmann::json to_binary(std::span<const T> values) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
  return nlohmann::json::binary({bytes, bytes + values.size_bytes()});
}

}  // namespace

void require_intact(bool intact, std::string_view part) {
  if (intact) return;
  throw InputError(fmt::format(
      "the model is damaged: '{}' is missing or invalid. Restore the file or train it again",
      part));
}

const nlohmann::json& read_member(const nlohmann::json& object, std::string_view key) {
  const auto member = object.find(key);
  require_intact(member != object.end(), key);
  return *member;
}

double read_number(const nlohmann::json& object, std::string_view key) {
  const auto& member = read_member(object, key);
  require_intact(member.is_number() && std::isfinite(member.get<double>()), key);
  return member.get<double>();
}

int read_count(const nlohmann::json& object, std::string_view key) {
  const double count = read_number(object, key);
  require_intact(
      count >= 0 && count <= std::numeric_limits<int>::max() && count == std::floor(count), key);
  return static_cast<int>(count);
}

template <BlobValue T>
nlohmann::json to_blob(const std::vector<T>& values) {
  return to_binary<T>(values);
}

template <BlobValue T>
std::vector<T> read_vector(const nlohmann::json& object, std::string_view key) {
  const auto& member = read_member(object, key);
  require_intact(member.is_binary() && member.get_binary().size() % sizeof(T) == 0, key);
  const auto& bytes = member.get_binary();
  std::vector<T> values(bytes.size() / sizeof(T));
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(values.data()));
  require_intact(std::ranges::all_of(values, [](T value) { return std::isfinite(value); }), key);
  return values;
}

template nlohmann::json to_blob(const std::vector<float>&);
template nlohmann::json to_blob(const std::vector<double>&);
template nlohmann::json to_blob(const std::vector<std::int32_t>&);
template std::vector<float> read_vector(const nlohmann::json&, std::string_view);
template std::vector<double> read_vector(const nlohmann::json&, std::string_view);
template std::vector<std::int32_t> read_vector(const nlohmann::json&, std::string_view);

nlohmann::json to_blob(const Matrix& matrix) {
  return {{"rows", matrix.rows()},
          {"columns", matrix.cols()},
          {"values", to_binary<double>({matrix.data(), static_cast<std::size_t>(matrix.size())})}};
}

Matrix read_matrix(const nlohmann::json& object, std::string_view key) {
  const auto& member = read_member(object, key);
  const Eigen::Index rows = read_count(member, "rows");
  const Eigen::Index columns = read_count(member, "columns");
  const auto values = read_vector<double>(member, "values");
  require_intact(std::ssize(values) == rows * columns, key);
  return Eigen::Map<const Matrix>(values.data(), rows, columns);
}

}  // namespace remelt::learn
