#include "remelt/learn/hybrid.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "remelt/learn/blob.hpp"

namespace remelt::learn {

Hybrid Hybrid::fit(const Trial& trial, const Control& control) {
  Hybrid hybrid;
  hybrid.learners_ = Learners::fit(trial.data, control);
  for (const Method method : methods) {
    hybrid.scales_[index_of(method)] = IntervalScale::fit(trial, trial.all_rows(), method);
  }
  return hybrid;
}

Hybrid Hybrid::fit(const Dataset& data, const Control& control) {
  return fit(Trial::run(data, control), control);
}

Estimate Hybrid::predict(const Query& query, Method method) const {
  const Estimate found = scales_[index_of(method)].estimate(learners_.guess(query, method));
  // Stored numbers that are each finite may still overflow together.
  require_intact(
      std::abs(found.value) + found.below + found.above < 1e30 || !has_value(query.physics),
      "learned");
  return found;
}

nlohmann::json Hybrid::to_json() const {
  nlohmann::json stored = learners_.to_json();
  for (const Method method : methods) {
    stored["intervals"][name_of(method)] = scales_[index_of(method)].to_json();
  }
  return stored;
}

Hybrid Hybrid::from_json(const nlohmann::json& stored, const Query& shape) {
  Hybrid hybrid;
  hybrid.learners_ = Learners::from_json(stored, shape);
  for (const Method method : methods) {
    hybrid.scales_[index_of(method)] =
        IntervalScale::from_json(read_member(read_member(stored, "intervals"), name_of(method)));
  }
  return hybrid;
}

}  // namespace remelt::learn
