#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "remelt/jobs/sdas_study_design.hpp"
#include "remelt/learn/grid_search.hpp"

namespace remelt::jobs::sdas_study {

inline constexpr std::size_t split_count = 10;
inline constexpr double test_noise = 0.25;  ///< standard deviation [um], the paper's section 2.3

/// The inputs of the paper's section 2.3.
inline constexpr std::array<std::string_view, 6> feature_names{
    "solidification_s", "Q_K", "Si", "Fe", "Mg", "Ti"};

/// What the trees learn: SDAS - baseline (Equation 7), or SDAS / baseline - 1 (Equation 10).
enum class Residual : unsigned char { additive, relative };

struct Training {
  std::string_view name;
  double noise;  ///< standard deviation, as a share of SDAS
};
inline constexpr std::array<Training, 2> trainings{{{"clean", 0}, {"noisy", 0.015}}};

/// A held-out point.
struct Prediction {
  Point point;
  double measured;  ///< the truth with test noise
  double predicted;
};

/// What one split gave.
struct Trial {
  std::vector<Prediction> predictions;
  std::vector<double> importances;  ///< of feature_names
};

struct Variant {
  Residual residual;
  std::size_t training;  ///< index in trainings
  std::array<Trial, split_count> trials;
};

struct Study {
  FreezingTimes times;
  Design design;
  /// For each of trainings, on the additive residual of the tuning points; the best first.
  std::array<std::vector<learn::GridPoint>, trainings.size()> grids;
  /// They share their splits and their noise.
  std::vector<Variant> variants;
  /// The relative residual, from all 500 clean points.
  learn::BoostedTrees surrogate;

  [[nodiscard]] double surrogate_sdas(const Point& point) const;
};

[[nodiscard]] Study run_study(const FreezingTimes& times, const learn::BoostingGrid& grid,
                              std::uint64_t seed, const Control& control);

}  // namespace remelt::jobs::sdas_study
