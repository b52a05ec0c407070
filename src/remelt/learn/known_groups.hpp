#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

#include "remelt/learn/conditions.hpp"

namespace remelt::learn {

class Neighbours;

/// What the tests say of a group's own error.
struct GroupEffect {
  double mean = 0;
  double explained = 0;  ///< the share of its prior variance that they remove
  double shared = 0;     ///< the variance of the other terms that the effect makes up for
};

/// Recognises a material that was tested, and gives it its group's effect.
class KnownGroups {
 public:
  /// The material is the first `columns` of the coordinates. Takes an effect for each group.
  [[nodiscard]] static KnownGroups fit(const Conditions& conditions, std::size_t columns,
                                       std::span<const GroupEffect> effects);
  /// Fades smoothly to nothing within a small fraction of a unit of the tested material.
  [[nodiscard]] GroupEffect effect(std::span<const double> coordinates) const;

  [[nodiscard]] nlohmann::json to_json() const;
  /// Throws InputError if the content is damaged or needs more coordinates than there are.
  [[nodiscard]] static KnownGroups from_json(const nlohmann::json& stored, std::size_t coordinates);

 private:
  std::shared_ptr<const Neighbours> materials_;
  Matrix effects_;  // for each material: mean, explained, shared, radius
};

}  // namespace remelt::learn
