#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "remelt/learn/matrix.hpp"

namespace remelt::learn {

/// Exact nearest-neighbour search among the rows of a matrix. Thread-safe.
class Neighbours {
 public:
  static constexpr int most_neighbours = 64;

  explicit Neighbours(Matrix points);
  ~Neighbours();

  /// The mean Euclidean distance to the `count` nearest rows, 1 to most_neighbours. A neighbour
  /// that is beyond `reach`, or does not exist, counts as lying at `reach`.
  [[nodiscard]] double mean_distance(std::span<const double> point, int count, double reach) const;

  [[nodiscard]] const Matrix& points() const { return points_; }

 private:
  struct Tree;
  Matrix points_;
  std::unique_ptr<const Tree> tree_;
};

}  // namespace remelt::learn
