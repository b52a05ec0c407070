#pragma once

#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "remelt/jobs/shift_run.hpp"

namespace remelt::jobs::shift {

enum class Family : unsigned char { lean, other, all };
inline constexpr std::array families{Family::lean, Family::other, Family::all};

[[nodiscard]] constexpr std::string_view name_of(Family family) {
  return std::array{"6060", "other", "all"}[static_cast<std::size_t>(family)];
}

/// The mean over one family's cases; no_value if it has none.
[[nodiscard]] double mean(std::span<const Case> cases, Family family,
                          const std::function<double(const Case&)>& quantity);

/// A way to predict a case from what its stage knows.
using Predictor = std::function<double(const Stage&, const Case&)>;

[[nodiscard]] Predictor predictor_of(learn::Method method);

/// Held-out cases: a stage's validation set or its test set.
using Part = std::vector<Case> Stage::*;

[[nodiscard]] double rmse(const Stage& stage, Part part, Family family, const Predictor& predictor);

/// The mean of the RMSE over the stages that have such cases.
[[nodiscard]] double mean_rmse(std::span<const Stage> stages, Part part, Family family,
                               const Predictor& predictor);

struct GridPoint {
  learn::DensitySettings settings;
  double validation_rmse = no_value;
};

/// The blend with k, a, N1 and N2 from these settings; k must be one of grid_neighbours.
[[nodiscard]] Predictor blend_with(const learn::DensitySettings& settings);

/// What the validation set chooses.
struct Tuning {
  std::vector<GridPoint> grid;  ///< the paper's Table 2, best first
  double static_weight = no_value;
};

[[nodiscard]] Tuning tune(std::span<const Stage> stages);

struct Variant {
  std::string_view name;
  Predictor predictor;
};

/// The paper's blend, and the changes to it that the study compares.
[[nodiscard]] std::vector<Variant> variants(const Tuning& tuning);

}  // namespace remelt::jobs::shift
