#include "remelt/jobs/sdas_study_run.hpp"

#include <fmt/format.h>

#include "remelt/learn/booster.hpp"
#include "remelt/learn/sampling.hpp"
#include "remelt/model/sdas_model.hpp"

namespace remelt::jobs::sdas_study {
namespace {

/// Points, and for each a draw from the standard normal distribution.
struct Sample {
  std::vector<Point> points;
  std::vector<double> draws;
};

Sample sample_of(std::vector<Point> points, std::mt19937_64& random) {
  std::vector<double> draws(points.size());
  for (double& draw : draws) draw = learn::standard_normal(random);
  return {std::move(points), std::move(draws)};
}

struct SplitSample {
  Sample training;
  Sample test;
};

/// 80/20, stratified by cylinder.
SplitSample draw_split(const std::vector<Point>& points, std::mt19937_64& random) {
  std::vector<std::size_t> cylinders(points.size());
  std::ranges::transform(points, cylinders.begin(), &Point::cylinder);
  const auto take = [&](const std::vector<std::size_t>& rows) {
    std::vector<Point> taken(rows.size());
    std::ranges::transform(rows, taken.begin(), [&](std::size_t row) { return points[row]; });
    return sample_of(std::move(taken), random);
  };
  const learn::Split split = learn::stratified_split(cylinders, 0.2, random);
  return {take(split.training), take(split.test)};
}

learn::Matrix features_of(const std::vector<Point>& points) {
  learn::Matrix features(points.size(), feature_names.size());
  for (Eigen::Index row = 0; row < features.rows(); ++row) {
    features.row(row) =
        learn::as_vector(model::surrogate_features(points[row].melt, points[row].time));
  }
  return features;
}

std::vector<double> targets_of(const Sample& sample, Residual residual, const Training& training) {
  std::vector<double> targets(sample.points.size());
  for (std::size_t row = 0; row < targets.size(); ++row) {
    const Point& point = sample.points[row];
    const double gap =
        (point.truth() * (1 + (training.noise * sample.draws[row]))) - point.baseline();
    targets[row] = residual == Residual::additive ? gap : gap / point.baseline();
  }
  return targets;
}

double corrected(const Point& point, Residual residual, double learned) {
  return point.baseline() + (residual == Residual::additive ? learned : learned * point.baseline());
}

Trial run_trial(const SplitSample& split, const Variant& variant,
                const learn::BoostingSettings& settings, const Control& control) {
  const learn::Booster booster(
      features_of(split.training.points),
      targets_of(split.training, variant.residual, trainings[variant.training]), settings, control);
  const std::vector<double> learned =
      booster.predict(features_of(split.test.points), settings.n_estimators);
  Trial trial{.importances = booster.importances()};
  for (std::size_t row = 0; row < learned.size(); ++row) {
    const Point& point = split.test.points[row];
    trial.predictions.push_back({point, point.truth() + (test_noise * split.test.draws[row]),
                                 corrected(point, variant.residual, learned[row])});
  }
  return trial;
}

}  // namespace

double Study::surrogate_sdas(const Point& point) const {
  return corrected(point, Residual::relative,
                   surrogate.predict(model::surrogate_features(point.melt, point.time)));
}

Study run_study(const FreezingTimes& times, const learn::BoostingGrid& grid, std::uint64_t seed,
                const Control& control) {
  Study study{times, sobol_design(times)};
  std::mt19937_64 random(seed);

  const Sample tuning = sample_of(study.design.tuning, random);
  for (std::size_t training = 0; training < trainings.size(); ++training) {
    const auto report = [&](std::string_view stage, double share) {
      control.report(fmt::format("{} on {} data", stage, trainings[training].name), share);
    };
    study.grids[training] = learn::grid_search(
        features_of(tuning.points), targets_of(tuning, Residual::additive, trainings[training]),
        grid, {report, control.stop});
    for (const Residual residual : {Residual::additive, Residual::relative}) {
      study.variants.push_back({residual, training});
    }
  }

  std::array<SplitSample, split_count> splits;
  for (SplitSample& split : splits) split = draw_split(study.design.points, random);
  const auto test = [&](std::size_t job) {
    Variant& variant = study.variants[job / split_count];
    variant.trials[job % split_count] =
        run_trial(splits[job % split_count], variant, study.grids[variant.training].at(0).settings,
                  control.silent());
  };
  parallel_for(study.variants.size() * split_count, test, control, "Testing on ten splits");

  const Sample all = sample_of(study.design.points, random);
  study.surrogate = learn::BoostedTrees::fit(
      features_of(all.points), targets_of(all, Residual::relative, trainings.front()),
      study.grids.front().front().settings, control.silent());
  return study;
}

}  // namespace remelt::jobs::sdas_study
