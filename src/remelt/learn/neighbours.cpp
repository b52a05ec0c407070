#include "remelt/learn/neighbours.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <nanoflann.hpp>
#include <utility>

#include "remelt/core/units.hpp"

namespace remelt::learn {

struct Neighbours::Tree : nanoflann::KDTreeEigenMatrixAdaptor<Matrix> {
  using KDTreeEigenMatrixAdaptor::KDTreeEigenMatrixAdaptor;
};

Neighbours::Neighbours(Matrix points)
    : points_(std::move(points)),
      tree_(std::make_unique<Tree>(static_cast<int>(points_.cols()), std::cref(points_), 16)) {}

Neighbours::~Neighbours() = default;

double Neighbours::mean_distance(std::span<const double> point, int count, double reach) const {
  std::array<Eigen::Index, most_neighbours> rows{};
  std::array<double, most_neighbours> squares{};
  nanoflann::RKNNResultSet<double, Eigen::Index> found(count, square(reach));
  found.init(rows.data(), squares.data());
  tree_->index_->findNeighbors(found, point.data());
  double sum = 0;
  for (int i = 0; i < count; ++i) {
    sum += std::cmp_less(i, found.size()) ? std::sqrt(squares[i]) : reach;
  }
  return sum / count;
}

}  // namespace remelt::learn
