#pragma once

#include <array>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "remelt/learn/dataset.hpp"

namespace remelt::learn {

class Neighbours;

/// Standard deviations to add in quadrature on each side of a prediction.
struct Widening {
  double below = 0;
  double above = 0;
};

/// For a query's extrapolation and absent inputs, when no tests stand behind it.
[[nodiscard]] Widening untested_widening(const Query& query);

/// What the tests covered.
class Familiarity {
 public:
  [[nodiscard]] static Familiarity fit(const Dataset& data);

  /// 0 where both the material and the treatment are as near to a tested one as those are to each
  /// other, rising smoothly to 1 where either is new. Beyond the tested span nothing is that near.
  [[nodiscard]] double novelty(const Query& query) const;
  /// For the absent inputs that the tests had, and the extrapolation that they did not cover.
  [[nodiscard]] Widening widening(const Query& query, double novelty) const;

  [[nodiscard]] nlohmann::json to_json() const;
  /// Throws InputError if the content is damaged or does not fit queries shaped like this one.
  [[nodiscard]] static Familiarity from_json(const nlohmann::json& stored, const Query& shape);

 private:
  struct Part {
    std::shared_ptr<const Neighbours> tested;
    double spacing = 0;
    Matrix span;  // the least and the greatest of its first coordinates, in two rows

    /// How far a point lies from what the tests stand for.
    [[nodiscard]] double remoteness(std::span<const double> point) const;
  };
  std::array<Part, 2> parts_;         // material, treatment
  std::vector<double> given_shares_;  // of the tests that had each input
  double extrapolation_ = 0;          // the tests' largest
};

}  // namespace remelt::learn
