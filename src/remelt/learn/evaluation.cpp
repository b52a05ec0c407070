#include "remelt/learn/evaluation.hpp"

#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "remelt/learn/choice.hpp"
#include "remelt/learn/interval_scale.hpp"
#include "remelt/learn/neighbours.hpp"

namespace remelt::learn {
namespace {

struct Mean {
  double sum = 0;
  double count = 0;

  void add(const Mean& other) {
    sum += other.sum;
    count += other.count;
  }
};

/// Over the materials that are at most one unit farther than the nearest.
Mean nearest_mean(const Neighbours& materials, std::span<const Mean> means,
                  std::span<const double> coordinates) {
  const std::vector<Neighbour> found = materials.nearest(coordinates, Neighbours::most_neighbours);
  Mean mean;
  for (const auto& [index, distance] : found) {
    if (distance <= found.front().distance + 1) mean.add(means[index]);
  }
  return mean;
}

}  // namespace

void Score::add(const Estimate& estimate, double measured, Conversion to_unit) {
  const double error =
      to_unit == nullptr ? estimate.value - measured : to_unit(estimate.value) - to_unit(measured);
  ++count_;
  errors_ += error;
  squares_ += square(error);
  covered_ += has_value(estimate.below) ? static_cast<double>(estimate.covers(measured)) : no_value;
}

double Score::rmse() const { return count_ > 0 ? std::sqrt(squares_ / count_) : no_value; }
double Score::bias() const { return count_ > 0 ? errors_ / count_ : no_value; }
double Score::coverage() const { return count_ > 0 ? covered_ / count_ : no_value; }

Evaluation evaluate(std::span<const Trial> trials, std::size_t quantity, Conversion to_unit) {
  const Trial& trial = trials[quantity];
  const Dataset& data = trial.data;
  Evaluation found;
  if (trial.folds.empty()) {
    for (std::size_t i = 0; i < data.size(); ++i) {
      found.by_default.add(untested_estimate(data.query(i)), data.targets[i], to_unit);
    }
    found.by_method[index_of(Method::physics)] = found.by_default;
  }
  for (std::size_t fold = 0; fold < trial.folds.size(); ++fold) {
    std::set<std::size_t> own_groups;
    for (const std::size_t i : trial.folds[fold]) own_groups.insert(data.groups[i]);
    const Method chosen = choose_default(trials, own_groups).method;
    for (const Method method : methods) {
      const IntervalScale scale = IntervalScale::fit(trial, trial.rows_outside(fold), method);
      for (const std::size_t i : trial.folds[fold]) {
        const Estimate estimate = scale.estimate(trial.guesses[i][index_of(method)]);
        found.by_method[index_of(method)].add(estimate, data.targets[i], to_unit);
        if (method == chosen) found.by_default.add(estimate, data.targets[i], to_unit);
      }
    }
  }
  return found;
}

Score score_average(const Trial& trial, std::span<const std::string_view> labels) {
  if (trial.folds.empty()) return {};
  const Dataset& data = trial.data;
  const Matrix all = data.coordinates.leftCols(static_cast<Eigen::Index>(data.layout.material));
  Score score;
  for (std::size_t fold = 0; fold < trial.folds.size(); ++fold) {
    const std::vector<std::size_t> others = trial.rows_outside(fold);
    const Neighbours materials(distinct_rows(take_rows(all, others)));
    std::vector<Mean> by_material(materials.points().rows());
    std::map<std::string_view, Mean> by_label;
    for (const std::size_t i : others) {
      by_material[materials.nearest(row(all, i), 1)[0].row].add({data.targets[i], 1});
      if (!labels[i].empty()) by_label[labels[i]].add({data.targets[i], 1});
    }
    for (const std::size_t i : trial.folds[fold]) {
      const auto labelled = by_label.find(labels[i]);
      const Mean mean = labelled != by_label.end()
                            ? labelled->second
                            : nearest_mean(materials, by_material, row(all, i));
      score.add({.value = mean.sum / mean.count}, data.targets[i]);
    }
  }
  return score;
}

}  // namespace remelt::learn
