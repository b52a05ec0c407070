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

  [[nodiscard]] double fraction() const { return sphere_volume * number * cube(radius); }
};

/// r^2 becomes max(0, r^2 + gain - loss E) [m2].
struct Growth {
  double gain = 0;
  double loss = 0;

  [[nodiscard]] double net(double enrichment = 1) const { return gain - (loss * enrichment); }
};

/// Totals of a population, in SI.
struct Moments {
  double fraction = 0;  ///< sum 4/3 pi N r^3
  double radii = 0;     ///< sum N r
  double number = 0;    ///< sum N
};

/// The volume fraction that a growth would give, and its derivative along a change in that growth.
struct Trial {
  double fraction = 0;
  double slope = 0;

  Trial& operator+=(const Trial& other) {
    fraction += other.fraction;
    slope += other.slope;
    return *this;
  }
};

/// The particles of one phase, as cohorts that grow and shrink but never change places.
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
    capillarity_ = scaled(equilibrium);
    if (!empty()) kernels_.enrich(view(), capillarity_);
  }
  /// E of nuclei of this r^2 [m2] in the middle of their growth, which on average is half of this.
  [[nodiscard]] double newborn_enrichment(double size, Growth growth) const {
    return kernels_.enrich_newborn(scaled(size), scaled(growth.gain), scaled(growth.loss),
                                   capillarity_);
  }
  /// What this growth from the present sizes would give, and how that follows its slope.
  [[nodiscard]] Trial try_growth(Growth growth, Growth slope) {
    if (empty()) return {};
    const kernels::Trial sums = kernels_.try_growth(
        view(), scaled(growth.gain), scaled(growth.loss), scaled(slope.gain), scaled(slope.loss));
    return {sphere_volume * sums.cubes, 1.5 * sphere_volume * sums.slope};
  }
  /// The half step. From here E is taken from the sizes that it gives.
  void grow_midway(Growth growth) {
    if (empty()) return;
    kernels_.grow_midway(view(), scaled(growth.gain), scaled(growth.loss), capillarity_);
  }
  /// The full step, which changes nothing until accept. Gives the volume fraction.
  double grow_fully(Growth growth, const PopulationScales& scales) {
    stepped_ = {};
    free_growth_ = 1.5 * sphere_volume * growth.gain * moments_.radii;
    if (empty()) return 0;
    kernels_.grow_fully(view(), scaled(growth.gain), scaled(growth.loss),
                        scaled(square(scales.smallest_radius)), stepped_);
    return sphere_volume * stepped_.cubes;
  }
  /// The full step's relative curvature in r^2: its local error.
  [[nodiscard]] double growth_error(const PopulationScales& scales) const {
    return 2 * stepped_.curvature / (stepped_.squared_sizes + (scales.step_moment * per_length));
  }
  void accept();

  /// Splits cohorts until neighbours are close enough. The volume stays. birth_radius is 0 when
  /// nothing nucleates.
  void refine(const PopulationScales& scales, double refinement, double birth_radius);
  /// Appends a cohort born during this segment of the history. It joins the youngest one if they
  /// are alike and together below this share of all, so a dense history adds few cohorts.
  void add(Cohort newborn, int segment, double least_share);

 private:
  static constexpr double per_length = 1 / nanometre;

  static float scaled(double size) { return static_cast<float>(size * square(per_length)); }
  static kernels::Capillarity scaled(const Equilibrium& equilibrium) {
    return {static_cast<float>(equilibrium.capillary_length * per_length),
            static_cast<float>(equilibrium.crowding),
            static_cast<float>(equilibrium.maturing * square(nanometre)),
            static_cast<float>(equilibrium.mature_share)};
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
  kernels::Capillarity capillarity_{};
  kernels::Sums stepped_;
  double free_growth_ = 0;  // the fraction that the full step would add if no solute went back
  double net_growth_ = 0;   // and that it did add
  std::vector<std::int32_t> coarse_;
  std::vector<Split> splits_;
};

}  // namespace remelt::wrought
