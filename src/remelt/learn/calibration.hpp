#pragma once

#include <nlohmann/json_fwd.hpp>

#include "remelt/core/control.hpp"
#include "remelt/learn/dataset.hpp"

namespace remelt::learn {

struct Posterior {
  double value = 0;
  double deviation = 0;  ///< of one new measurement, before any scaling on held-out errors
};

/// measured = physics + basis . theta + noise.
class Calibration {
 public:
  [[nodiscard]] static Calibration fit(const Dataset& data, const Control& control = {});
  [[nodiscard]] Posterior predict(const Query& query) const;

  [[nodiscard]] nlohmann::json to_json() const;
  [[nodiscard]] static Calibration from_json(const nlohmann::json& stored, const Query& shape);

 private:
  std::vector<double> weights_;
};

}  // namespace remelt::learn
