#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "remelt/core/aligned.hpp"
#include "remelt/core/piecewise_linear.hpp"

/// The loops of the heat solver. A body's cells lie in chunks of `lanes` cells along x, and a
/// cell's slot is lanes * chunk + lane.
namespace remelt::cast::kernels {

inline constexpr std::size_t lanes = simd_floats;

/// A piecewise-linear function as base + sum of slope max(x, knot), which needs no search.
struct Hinges {
  struct Hinge {
    float knot;
    float slope;
  };
  float base = 0;
  std::vector<Hinge> hinges;

  explicit Hinges(const PiecewiseLinear& function);
};

/// The geometry of a chunk. Chunks that are alike share one.
struct alignas(64) Stencil {
  /// Open area over distance and volume, for the faces -x, +x, -y, +y, -z, +z [1/m2].
  std::array<std::array<float, lanes>, 6> faces{};
  std::array<float, lanes> volume{};  ///< 0 where the lane holds no cell [m3]

  bool operator==(const Stencil&) const = default;
};

struct Chunk {
  std::array<std::uint32_t, 4> neighbours{};  ///< at -y, +y, -z, +z; itself where there is none
  std::uint32_t stencil = 0;
  std::uint32_t source = 0;  ///< its place in the sources; the first is all zeros
};

/// change = keep change + gain (div grad potential + source); enthalpy += change.
struct Stage {
  const Chunk* chunks;
  const Stencil* stencils;
  const float* sources;    ///< [W/m3]
  const float* potential;  ///< readable one slot beyond either end
  float* next_potential;
  float* enthalpy;
  float* change;  ///< read unless keep is 0, and written unless this is the last stage
  const Hinges* potential_of;
  float keep;
  float gain;
  bool last;
};

/// One side of a set of patches.
struct Side {
  const float* enthalpy;  ///< nullptr for a side that is held at its temperature
  const std::int32_t* slots;
  const float* depths;  ///< from the cell's centre to the patch [m]
  const Hinges* temperature_of;
  const Hinges* resistivity_at;  ///< 1 / k against temperature
};

struct Kernels {
  void (*take_stage)(const Stage&, std::size_t first_chunk, std::size_t end_chunk);
  void (*evaluate)(const Hinges&, const float* in, float* out, std::size_t padded_count);
  /// The flux from the first side to the second [W/m2], through h at the first's surface
  /// temperature, which is found from the last flux. The arrays are padded.
  void (*exchange)(const Side&, const Side&, const Hinges& coefficient_at, float* flux,
                   std::size_t first, std::size_t end);
  /// Goes on from first to the first chunk in which a cell has passed one of the levels, or to the
  /// end, and returns it. Before that chunk, `before` is brought up to `now`.
  std::size_t (*next_crossing)(float* before, const float* now, const std::array<float, 4>& levels,
                               std::size_t first_chunk, std::size_t end_chunk);
};

/// The kernels for the best instruction set that this processor has.
[[nodiscard]] Kernels best_kernels();

}  // namespace remelt::cast::kernels
