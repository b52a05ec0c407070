#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "remelt/core/error.hpp"
#include "remelt/learn/matrix.hpp"

namespace remelt::learn {

/// Uniform from 0 to 1.
inline Matrix random_matrix(int rows, int columns, unsigned seed) {
  std::mt19937 random(seed);
  Matrix matrix(rows, columns);
  for (int i = 0; i < matrix.size(); ++i) matrix.data()[i] = random() * 0x1p-32;
  return matrix;
}

template <class Model>
Model through_cbor(const Model& model) {
  return Model::from_json(nlohmann::json::from_cbor(nlohmann::json::to_cbor(model.to_json())));
}

/// Every member is needed and checked, and an array may be neither cut short nor all ones (NaN,
/// -1).
template <class Model>
void expect_damage_refused(const nlohmann::json& intact) {
  EXPECT_THROW((void)Model::from_json(nlohmann::json::array()), InputError);
  const auto members = intact.flatten();
  for (const auto& [path, value] : members.items()) {
    std::vector<nlohmann::json> damages{nullptr, "text", std::nan(""), nlohmann::json::binary({})};
    if (path != "/base") damages.emplace_back(-1);
    if (value.is_number_integer()) damages.emplace_back(1e12);
    if (value.is_binary()) {
      const auto& bytes = value.get_binary();
      damages.push_back(nlohmann::json::binary({bytes.begin(), bytes.end() - 1}));
      damages.push_back(nlohmann::json::binary({bytes.begin(), bytes.end() - 8}));
      damages.push_back(nlohmann::json::binary(std::vector<std::uint8_t>(bytes.size(), 0xff)));
    }
    const nlohmann::json::json_pointer place(path);
    auto damaged = intact;
    for (const auto& damage : damages) {
      damaged[place] = damage;
      EXPECT_THROW((void)Model::from_json(damaged), InputError) << path;
    }
    damaged[place.parent_pointer()].erase(place.back());
    EXPECT_THROW((void)Model::from_json(damaged), InputError) << path;
  }
}

}  // namespace remelt::learn
