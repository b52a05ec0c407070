#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace remelt::learn {

/// One observation a row.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

[[nodiscard]] std::span<const double> row(const Matrix& matrix, std::integral auto index) {
  return {matrix.data() + (static_cast<Eigen::Index>(index) * matrix.cols()),
          static_cast<std::size_t>(matrix.cols())};
}

[[nodiscard]] inline Eigen::Map<const Eigen::VectorXd> as_vector(std::span<const double> values) {
  return {values.data(), std::ssize(values)};
}

template <std::integral Index>
[[nodiscard]] Matrix take_rows(const Matrix& matrix, const std::vector<Index>& rows) {
  return matrix(rows, Eigen::seqN(0, matrix.cols()));
}

/// Each row once, in an order that does not depend on the given one.
[[nodiscard]] inline Matrix distinct_rows(const Matrix& matrix) {
  std::vector<Eigen::Index> order(matrix.rows());
  std::iota(order.begin(), order.end(), 0);
  const auto values = [&](Eigen::Index index) { return row(matrix, index); };
  std::ranges::sort(order, std::ranges::lexicographical_compare, values);
  order.erase(std::ranges::unique(order, std::ranges::equal, values).begin(), order.end());
  return take_rows(matrix, order);
}

}  // namespace remelt::learn
