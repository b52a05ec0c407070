#pragma once

#include <cstddef>
#include <cstdint>

/// The loops over one population's cohorts. Lengths are in nm, and y = r^2.
namespace remelt::wrought::kernels {

/// Aligned arrays. A dead cohort has number 0, as has a full vector of padding at either end.
struct Cohorts {
  std::size_t count;
  float* number;      ///< N [1/nm3]
  float* size;        ///< y at the start of the step
  float* midway;      ///< y after the half step
  float* next;        ///< y after the full step
  float* enrichment;  ///< E, for the stage in hand
};

/// E = e / (1 - crowding e), with e = exp(length / r).
struct Capillarity {
  float length;
  float crowding;
};

/// y becomes max(0, y + gain - loss E).
struct Growth {
  float gain;
  float loss;
};

/// Sums of N times the named quantity, after growth. Each kernel fills those that it names.
struct Sums {
  float cubes = 0;           ///< r^3
  float radii = 0;           ///< r
  float enriched_radii = 0;  ///< r E
  float number = 0;          ///< 1
  float curvature = 0;       ///< max(y, y_next) |y_next - 2 y_midway + y|
  float squared_sizes = 0;   ///< max(y, y_next)^2
};

struct Kernels {
  /// Sets E from size.
  void (*enrich)(const Cohorts&, Capillarity);
  /// Changes nothing. Gives cubes, radii and enriched_radii.
  Sums (*try_growth)(const Cohorts&, Growth);
  /// Sets midway, and E from it. Gives cubes and radii.
  Sums (*grow_midway)(const Cohorts&, Growth, Capillarity);
  /// Sets next, to 0 where below smallest. Gives all but enriched_radii.
  Sums (*grow_fully)(const Cohorts&, Growth, float smallest);
  /// Moves next into size and zeroes the number of those that died. Returns how many live.
  std::size_t (*accept)(const Cohorts&);
  /// Lists the cohorts with y > smallest and N sum |y_j - y| > spread over living neighbours j.
  /// The list needs room for count and a vector more. Returns its length.
  std::size_t (*find_coarse)(const Cohorts&, float spread, float smallest, std::int32_t* list);
  /// Multiplies every size.
  void (*scale)(const Cohorts&, float factor);
};

/// The kernels for the best instruction set that this processor has.
[[nodiscard]] Kernels best_kernels();

}  // namespace remelt::wrought::kernels
