#pragma once

#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "remelt/learn/matrix.hpp"

namespace remelt::learn {

struct Neighbour {
  std::size_t row = 0;
  double distance = 0;
};

/// Exact nearest-neighbour search among the rows of a matrix. Thread-safe.
class Neighbours {
 public:
  static constexpr int most_neighbours = 64;

  explicit Neighbours(Matrix points);
  ~Neighbours();

  /// The mean Euclidean distance to the `count` nearest rows, 1 to most_neighbours. A neighbour
  /// that is beyond `reach`, or does not exist, counts as lying at `reach`.
  [[nodiscard]] double mean_distance(std::span<const double> point, int count, double reach) const;

  /// The `count` nearest rows, 1 to most_neighbours, or all if there are fewer; the nearest first.
  /// Values of the point beyond the matrix's columns are not read.
  [[nodiscard]] std::vector<Neighbour> nearest(std::span<const double> point, int count) const;

  [[nodiscard]] const Matrix& points() const { return points_; }

 private:
  struct Tree;
  Matrix points_;
  std::unique_ptr<const Tree> tree_;
};

/// From the matrix `key` of a stored model. Throws InputError if it is damaged or too wide.
[[nodiscard]] std::shared_ptr<const Neighbours> read_neighbours(const nlohmann::json& object,
                                                                std::string_view key,
                                                                std::size_t most_columns);

}  // namespace remelt::learn
