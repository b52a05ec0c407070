#include "remelt/jobs/shift_scores.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace remelt::jobs::shift {
namespace {

using learn::Method;

/// Unlike std::lerp, it gives no_value if either argument is that.
double blended(const Case& one, double weight, double trees) {
  return (weight * trees) + ((1 - weight) * one.value(Method::physics));
}

double blended(const Case& one, double weight) {
  return blended(one, weight, one.value(Method::xgboost));
}

Predictor static_blend(double weight) {
  return [weight](const Stage&, const Case& one) { return blended(one, weight); };
}

std::size_t grid_index(int neighbours) {
  return std::ranges::find(grid_neighbours, neighbours) - grid_neighbours.begin();
}

double validation_rmse(std::span<const Stage> stages, const Predictor& predictor) {
  return mean_rmse(stages, &Stage::validation, Family::all, predictor);
}

std::vector<GridPoint> search_grid(std::span<const Stage> stages) {
  std::vector<GridPoint> grid;
  for (const int neighbours : grid_neighbours) {
    for (const double sharpness : {1, 2, 3}) {
      for (const double few_rows : {50, 100, 150, 200, 250}) {
        for (const double many_rows : {1000, 2000, 4000, 6000, 8000}) {
          grid.push_back({{neighbours, sharpness, few_rows, many_rows}});
        }
      }
    }
  }
  parallel_for(grid.size(), [&](std::size_t i) {
    grid[i].validation_rmse = validation_rmse(stages, blend_with(grid[i].settings));
  });
  std::ranges::stable_sort(grid, {}, &GridPoint::validation_rmse);
  return grid;
}

double best_static_weight(std::span<const Stage> stages) {
  double best = no_value;
  double least = std::numeric_limits<double>::infinity();
  for (int percent = 0; percent <= 100; ++percent) {
    const double error = validation_rmse(stages, static_blend(percent / 100.0));
    if (error < least) {
      least = error;
      best = percent / 100.0;
    }
  }
  return best;
}

}  // namespace

double mean(std::span<const Case> cases, Family family,
            const std::function<double(const Case&)>& quantity) {
  double sum = 0;
  double count = 0;
  for (const Case& one : cases) {
    if (family != Family::all && one.is_6060 != (family == Family::lean)) continue;
    sum += quantity(one);
    ++count;
  }
  return count > 0 ? sum / count : no_value;
}

Predictor predictor_of(Method method) {
  return [method](const Stage&, const Case& one) { return one.value(method); };
}

double rmse(const Stage& stage, Part part, Family family, const Predictor& predictor) {
  return std::sqrt(mean(stage.*part, family, [&](const Case& one) {
    return square(predictor(stage, one) - one.measured);
  }));
}

double mean_rmse(std::span<const Stage> stages, Part part, Family family,
                 const Predictor& predictor) {
  double sum = 0;
  double count = 0;
  for (const Stage& stage : stages) {
    if ((stage.*part).empty()) continue;
    sum += rmse(stage, part, family, predictor);
    ++count;
  }
  return count > 0 ? sum / count : no_value;
}

Predictor blend_with(const learn::DensitySettings& settings) {
  return [settings, k = grid_index(settings.neighbours)](const Stage& stage, const Case& one) {
    const double g = learn::size_factor(stage.rows, settings.few_rows, settings.many_rows);
    return blended(one, g * std::pow(one.closeness[k], settings.sharpness));
  };
}

Tuning tune(std::span<const Stage> stages) {
  return {search_grid(stages), best_static_weight(stages)};
}

std::vector<Variant> variants(const Tuning& tuning) {
  const std::size_t k = grid_index(learn::DensitySettings().neighbours);
  return {
      {"blend", predictor_of(Method::blend)},
      {"best_of_grid", blend_with(tuning.grid.front().settings)},
      {"static_weight", static_blend(tuning.static_weight)},
      {"g_equals_1", [k](const Stage&, const Case& one) { return blended(one, one.closeness[k]); }},
      {"trees_not_retrained",
       [](const Stage&, const Case& one) { return blended(one, one.weight(), one.stale_trees); }},
      {"printed_algorithm",
       [](const Stage&, const Case& one) { return blended(one, one.printed_weight); }}};
}

}  // namespace remelt::jobs::shift
