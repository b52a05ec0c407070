#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/learn/boosted_trees.hpp"
#include "remelt/learn/density_weight.hpp"
#include "remelt/learn/matrix.hpp"

namespace remelt::learn {

enum class Method : unsigned char { physics, xgboost, blend };
inline constexpr std::array<std::string_view, 3> method_names{"physics", "xgboost", "blend"};

[[nodiscard]] constexpr std::string_view name_of(Method method) {
  return method_names[static_cast<std::size_t>(method)];
}
/// Throws InputError for any other name.
[[nodiscard]] Method method_named(std::string_view name);

/// One point to predict.
struct Query {
  double physics = 0;
  std::span<const double> features;  ///< for the trees
  std::span<const double> position;  ///< for the density weight
};

/// Measurements of one quantity, a row each.
struct Dataset {
  std::vector<double> physics;
  Matrix features;
  Matrix positions;
  std::vector<double> targets;
  std::vector<double> position_floors;  ///< the least scale of each column of positions
};

struct Estimate {
  double value = 0;
  double weight = 0;  ///< c: how far the blend trusts the trees here
};

/// A physics model and boosted trees side by side: blend = c trees + (1 - c) physics.
class Hybrid {
 public:
  [[nodiscard]] static Hybrid fit(const Dataset& data, const Control& control = {});
  [[nodiscard]] Estimate predict(const Query& query, Method method) const;

  [[nodiscard]] nlohmann::json to_json() const;
  /// Throws InputError if the content is damaged or does not fit queries shaped like this one.
  [[nodiscard]] static Hybrid from_json(const nlohmann::json& stored, const Query& shape);

 private:
  BoostedTrees trees_;
  DensityWeight density_;
};

}  // namespace remelt::learn
