#include "remelt/learn/calibration.hpp"

#include <Eigen/Cholesky>
#include <nlohmann/json.hpp>
#include <numeric>

#include "remelt/learn/blob.hpp"

namespace remelt::learn {

Calibration Calibration::fit(const Dataset& data, const Control& control) {
  control.report("Calibrating", 0);
  using Values = Eigen::Map<const Eigen::VectorXd>;
  const Eigen::Index rows = data.basis.rows();
  Eigen::MatrixXd normal = data.basis.transpose().lazyProduct(data.basis);
  normal.diagonal().array() += Values(data.scales.data(), rows).squaredNorm() / (4.0 * rows);
  const Eigen::VectorXd weights =
      normal.llt().solve(data.basis.transpose() *
                         (Values(data.targets.data(), rows) - Values(data.physics.data(), rows)));
  Calibration fitted;
  fitted.weights_.assign(weights.begin(), weights.end());
  return fitted;
}

Posterior Calibration::predict(const Query& query) const {
  return {std::inner_product(weights_.begin(), weights_.end(), query.basis.begin(), query.physics),
          query.scatter};
}

nlohmann::json Calibration::to_json() const { return {{"weights", to_blob(weights_)}}; }

Calibration Calibration::from_json(const nlohmann::json& stored, const Query& shape) {
  Calibration read;
  read.weights_ = read_vector<double>(stored, "weights");
  require_intact(read.weights_.size() == shape.basis.size(), "weights");
  return read;
}

}  // namespace remelt::learn
