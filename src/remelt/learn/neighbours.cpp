#include "remelt/learn/neighbours.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <nanoflann.hpp>
#include <utility>

#include "remelt/core/units.hpp"
#include "remelt/learn/blob.hpp"

namespace remelt::learn {

struct Neighbours::Tree : nanoflann::KDTreeEigenMatrixAdaptor<Matrix> {
  using KDTreeEigenMatrixAdaptor::KDTreeEigenMatrixAdaptor;

  [[nodiscard]] std::vector<Neighbour> within(std::span<const double> point, int count,
                                              double reach) const {
    std::array<Eigen::Index, most_neighbours> rows{};
    std::array<double, most_neighbours> squares{};
    nanoflann::RKNNResultSet<double, Eigen::Index> results(count, square(reach));
    results.init(rows.data(), squares.data());
    index_->findNeighbors(results, point.data());
    std::vector<Neighbour> found(results.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      found[i] = {static_cast<std::size_t>(rows[i]), std::sqrt(squares[i])};
    }
    return found;
  }
};

Neighbours::Neighbours(Matrix points)
    : points_(std::move(points)),
      tree_(std::make_unique<Tree>(static_cast<int>(points_.cols()), std::cref(points_), 16)) {}

Neighbours::~Neighbours() = default;

double Neighbours::mean_distance(std::span<const double> point, int count, double reach) const {
  const std::vector<Neighbour> found = tree_->within(point, count, reach);
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += i < std::ssize(found) ? found[i].distance : reach;
  return sum / count;
}

std::vector<Neighbour> Neighbours::nearest(std::span<const double> point, int count) const {
  constexpr double anywhere = std::numeric_limits<double>::infinity();
  std::vector<Neighbour> found = tree_->within(point, count, anywhere);
  if (found.empty()) found.push_back({0, anywhere});  // The point is not finite.
  return found;
}

std::shared_ptr<const Neighbours> read_neighbours(const nlohmann::json& object,
                                                  std::string_view key, std::size_t most_columns) {
  Matrix points = read_matrix(object, key);
  require_intact(points.size() > 0 && std::cmp_less_equal(points.cols(), most_columns) &&
                     std::isfinite(points.squaredNorm()),
                 key);
  return std::make_shared<const Neighbours>(std::move(points));
}

}  // namespace remelt::learn
