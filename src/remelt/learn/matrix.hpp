#pragma once

#include <Eigen/Core>
#include <concepts>
#include <cstddef>
#include <span>

namespace remelt::learn {

/// One observation a row.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

[[nodiscard]] std::span<const double> row(const Matrix& matrix, std::integral auto index) {
  return {matrix.data() + (static_cast<Eigen::Index>(index) * matrix.cols()),
          static_cast<std::size_t>(matrix.cols())};
}

}  // namespace remelt::learn
