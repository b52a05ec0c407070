#pragma once

#include <cstddef>
#include <cstdint>

/// The loops over one population's cohorts. Lengths are in nm, and y = r^2.
namespace remelt::wrought::kernels {

/// Aligned arrays in one block; small enough to pass in registers. A dead cohort has number and
/// size 0, as has a full vector of padding on either side of each array.
struct Cohorts {
  static constexpr std::size_t arrays = 6;
  float* first;
  std::uint32_t stride;
  std::uint32_t count;

  [[nodiscard]] float* array(std::size_t index) const { return first + (index * stride); }
  [[nodiscard]] float* number() const { return array(0); }      ///< N [1/nm3]
  [[nodiscard]] float* size() const { return array(1); }        ///< y at the start of the step
  [[nodiscard]] float* segment() const { return array(2); }     ///< of the history, at birth
  [[nodiscard]] float* midway() const { return array(3); }      ///< y after the half step
  [[nodiscard]] float* next() const { return array(4); }        ///< y after the full step
  [[nodiscard]] float* enrichment() const { return array(5); }  ///< E, for the stage in hand
};

/// E = e / (1 - crowding e), with e = exp(length / r) (1 + mature_share maturing y) / (1 + maturing
/// y).
struct Capillarity {
  float length;
  float crowding;
  float maturing;
  float mature_share;
};

/// Sums of N times the named quantity, after a trial growth.
struct Trial {
  float cubes = 0;  ///< r^3
  float slope = 0;  ///< r (gain_slope - loss_slope E)
};

/// Sums of N times the named quantity, after the full step.
struct Sums {
  float cubes = 0;          ///< r^3
  float radii = 0;          ///< r
  float number = 0;         ///< 1
  float curvature = 0;      ///< max(y, y_next) |y_next - 2 y_midway + y|
  float squared_sizes = 0;  ///< max(y, y_next)^2
};

/// A growth makes y into max(0, y + gain - loss E).
struct Kernels {
  /// Sets E from size.
  void (*enrich)(Cohorts, const Capillarity&);
  /// E of a particle of this size, after a quarter of this growth.
  float (*enrich_newborn)(float size, float gain, float loss, const Capillarity&);
  /// Changes nothing.
  Trial (*try_growth)(Cohorts, float gain, float loss, float gain_slope, float loss_slope);
  /// Sets midway, and E from it.
  void (*grow_midway)(Cohorts, float gain, float loss, const Capillarity&);
  /// Sets next, to 0 where below smallest.
  void (*grow_fully)(Cohorts, float gain, float loss, float smallest, Sums&);
  /// Moves next into size and zeroes the number of those that died. Returns how many live.
  std::size_t (*accept)(Cohorts);
  /// Lists the cohorts with y > smallest and N sum |y_j - y| > spread over living neighbours j.
  /// The list needs room for count and a vector more. Returns its length.
  std::size_t (*find_coarse)(Cohorts, float spread, float smallest, std::int32_t* list);
  /// Multiplies every size.
  void (*scale)(Cohorts, float factor);
};

/// The kernels for the best instruction set that this processor has.
[[nodiscard]] Kernels best_kernels();

}  // namespace remelt::wrought::kernels
