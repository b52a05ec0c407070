#pragma once

#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

#include "remelt/core/aligned.hpp"
#include "remelt/core/units.hpp"
#include "remelt/wrought/cohort_kernels.hpp"
#include "remelt/wrought/cohort_split.hpp"
#include "remelt/wrought/kinetics.hpp"

namespace remelt::wrought {

inline constexpr double sphere_volume = 4 * std::numbers::pi / 3;  ///< over r^3

/// Particles of one size.
struct Cohort {
  double number = 0;  ///< [1/m3]
  double radius = 0;  ///< [m]
};

/// r^2 becomes max(0, r^2 + gain - loss E) [m2].
struct Growth {
  double gain = 0;
  double loss = 0;
};

/// Totals of a population, in SI.
struct Moments {
  double fraction = 0;        ///< sum 4/3 pi N r^3
  double radii = 0;           ///< sum N r
  double enriched_radii = 0;  ///< sum N r E; from try_growth only
  double number = 0;          ///< sum N; after a full step only
};

/// The particles of one phase, as cohorts that grow and shrink but never change places or merge.
/// Where neighbours in birth order drift apart they are split. SI outside; float and nm inside.
class Population {
 public:
  Population();

  [[nodiscard]] const Moments& moments() const { return moments_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// The living cohorts, in birth order.
  [[nodiscard]] std::vector<Cohort> cohorts() const;

  /// Starts a step: E is taken from the present sizes.
  void begin_step(const Equilibrium& equilibrium) {
    if (!empty()) kernels_.enrich(view(), scaled(equilibrium));
  }
  /// E of nuclei of this r^2 [m2] in the middle of their growth, which on average is half of this.
  [[nodiscard]] double newborn_enrichment(double size, Growth growth,
                                          const Equilibrium& equilibrium) const {
    return kernels_.enrich_newborn(static_cast<float>(size * square(per_length)), scaled(growth),
                                   scaled(equilibrium));
  }
  /// What this growth from the present sizes would give.
  [[nodiscard]] Moments try_growth(Growth growth) {
    return empty() ? Moments{} : unscaled(kernels_.try_growth(view(), scaled(growth)));
  }
  /// The half step. From here E is taken from the sizes that it gives.
  Moments grow_midway(Growth growth, const Equilibrium& equilibrium) {
    if (empty()) return {};
    return unscaled(kernels_.grow_midway(view(), scaled(growth), scaled(equilibrium)));
  }
  /// The full step, which changes nothing until accept.
  Moments grow_fully(Growth growth, const PopulationScales& scales) {
    const auto smallest = static_cast<float>(square(scales.smallest_radius * per_length));
    stepped_ = empty() ? kernels::Sums{} : kernels_.grow_fully(view(), scaled(growth), smallest);
    return unscaled(stepped_);
  }
  /// The full step's relative curvature in r^2: its local error.
  [[nodiscard]] double growth_error(const PopulationScales& scales) const {
    return 2 * stepped_.curvature / (stepped_.squared_sizes + (scales.step_moment * per_length));
  }
  void accept();

  /// Splits cohorts until neighbours are close enough. The volume stays. birth_radius is 0 when
  /// nothing nucleates.
  void refine(const PopulationScales& scales, double refinement, double birth_radius);
  /// Appends a cohort born during this segment of the history.
  void add(Cohort newborn, int segment);

 private:
  static constexpr double per_length = 1 / nanometre;

  static kernels::Growth scaled(Growth growth) {
    return {static_cast<float>(growth.gain * square(per_length)),
            static_cast<float>(growth.loss * square(per_length))};
  }
  static kernels::Capillarity scaled(const Equilibrium& equilibrium) {
    return {static_cast<float>(equilibrium.capillary_length * per_length),
            static_cast<float>(equilibrium.crowding),
            static_cast<float>(equilibrium.maturing * square(nanometre)),
            static_cast<float>(equilibrium.mature_share)};
  }
  static Moments unscaled(const kernels::Sums& sums) {
    return {sphere_volume * sums.cubes, sums.radii * square(per_length),
            sums.enriched_radii * square(per_length), sums.number * cube(per_length)};
  }

  [[nodiscard]] kernels::Cohorts view() { return {storage_.data() + simd_floats, stride_, count_}; }
  void reserve(std::size_t count);
  void remove_dead();
  void insert_splits();

  kernels::Kernels kernels_;
  AlignedFloats storage_;
  std::uint32_t stride_ = 0;
  std::uint32_t count_ = 0;
  Moments moments_;
  kernels::Sums stepped_;
  std::vector<std::int32_t> coarse_;
  std::vector<Split> splits_;
};

}  // namespace remelt::wrought
