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
  void begin_step(const Equilibrium& equilibrium);
  /// What this growth from the present sizes would give.
  [[nodiscard]] Moments try_growth(Growth growth);
  /// The half step. From here E is taken from the sizes that it gives.
  Moments grow_midway(Growth growth, const Equilibrium& equilibrium);
  /// The full step, which changes nothing until accept.
  Moments grow_fully(Growth growth, const PopulationScales& scales);
  /// The full step's relative curvature in r^2: its local error.
  [[nodiscard]] double growth_error(const PopulationScales& scales) const;
  void accept();

  /// Splits cohorts until neighbours are close enough. The volume stays. birth_radius is 0 when
  /// nothing nucleates.
  void refine(const PopulationScales& scales, double refinement, double birth_radius);
  /// Appends a cohort born during this segment of the history.
  void add(Cohort newborn, int segment);

 private:
  enum Array : std::uint8_t { number, size, segment_of_birth, midway, next, enrichment, arrays };

  /// Each array has a vector of zeros on either side.
  [[nodiscard]] std::size_t offset(Array array) const {
    return (array * (capacity_ + simd_floats)) + simd_floats;
  }
  [[nodiscard]] float* data(Array array) { return storage_.data() + offset(array); }
  [[nodiscard]] kernels::Cohorts view() {
    return {count_, data(number), data(size), data(midway), data(next), data(enrichment)};
  }
  void reserve(std::size_t count);
  void remove_dead();
  void insert_splits();

  kernels::Kernels kernels_;
  AlignedFloats storage_;
  std::size_t capacity_ = 0;
  std::size_t count_ = 0;
  Moments moments_;
  kernels::Sums stepped_;
  std::vector<std::int32_t> coarse_;
  std::vector<Split> splits_;
};

}  // namespace remelt::wrought
