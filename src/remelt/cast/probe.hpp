#pragma once

#include <utility>
#include <vector>

#include "remelt/cast/body_grid.hpp"

namespace remelt::cast {

/// Trilinear interpolation at a point, over those of the eight cells around it that hold the body.
class Probe {
 public:
  /// Throws InputError if none does.
  Probe(const BodyGrid& body, const Vector& point);

  /// NaN if any of its cells has none.
  template <class ValueAt>
  [[nodiscard]] double operator()(const ValueAt& value_at) const {
    double sum = 0;
    for (const auto& [slot, weight] : weights_) sum += weight * value_at(slot);
    return sum;
  }

 private:
  std::vector<std::pair<Slot, double>> weights_;
};

}  // namespace remelt::cast
