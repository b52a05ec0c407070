#pragma once

#include <Eigen/Core>
#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/learn/dataset.hpp"
#include "remelt/learn/known_groups.hpp"

namespace remelt::learn {

struct Posterior {
  double value = 0;
  double deviation = 0;  ///< of one new measurement, before any scaling on held-out errors
};

/// measured = physics + basis . theta + scale (Matern process + group effect) + noise.
/// The process rests on inducing points, so fitting takes time in proportion to the rows.
class Calibration {
 public:
  /// Needs at least one row. The result does not depend on the order of the rows.
  [[nodiscard]] static Calibration fit(const Dataset& data, const Control& control = {});
  /// Thread-safe, and smooth in the query.
  [[nodiscard]] Posterior predict(const Query& query) const;

  [[nodiscard]] nlohmann::json to_json() const;
  /// Throws InputError if the content is damaged or does not fit queries shaped like this one.
  [[nodiscard]] static Calibration from_json(const nlohmann::json& stored, const Query& shape);

 private:
  // With t the query's correlations to the inducing points and then its basis / scale, the mean in
  // scales is t . weights, and t' form t is the change from the process's prior variance.
  std::vector<double> inverse_lengths_;
  Matrix inducing_;  // a column each, in length scales
  std::vector<double> weights_;
  Matrix form_;
  double process_ = 0;
  double group_ = 0;
  double relative_noise_ = 0;
  double level_noise_ = 0;  // in the measurements' unit squared
  KnownGroups known_;
};

}  // namespace remelt::learn
