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
  /// How many slots on lie the chunks at -y, +y, -z and +z. Where there is none, the faces are shut
  /// and it is 0 or, along z within the grid, leads to the row where that chunk would be.
  std::array<std::int32_t, 4> steps{};
  std::uint32_t stencil = 0;
  /// The cells that touch another body or the surroundings: the number of the first among the
  /// body's, and a bit for each lane.
  std::uint32_t first_surface = 0;
  std::uint16_t surface_lanes = 0;
};

/// change = keep change + gain (div grad potential + source); enthalpy += change.
struct Weights {
  float keep;
  float gain;
};

/// A stage in a run of chunks within one layer.
struct Stage {
  std::span<const Chunk> chunks;
  const Stencil* stencils;
  const float* sources;    ///< of the surface cells, and readable for a chunk beyond [W/m3]
  const float* potential;  ///< This and the next four start at the run's first chunk.
  const float* enthalpy;
  const float* change;  ///< nullptr for none
  float* next_enthalpy;
  float* next_change;  ///< nullptr if it is not wanted
  /// To add to the steps to -z and +z, as the layers' potentials do not follow one another.
  std::array<std::ptrdiff_t, 2> leaps;
  Weights weights;
  std::span<const float> wanted_next;  ///< is fetched into the cache meanwhile
};

/// A cell that has passed a level, and its enthalpy before it did.
struct Crossing {
  std::uint32_t slot;
  float before;
};

/// One side of a set of patches.
struct Side {
  const float* enthalpy;      ///< of the surface cells; nullptr for a side that is held
  const std::int32_t* cells;  ///< among those
  const float* depths;        ///< from the cell's centre to the patch [m]
  const Hinges* temperature_of;
  const Hinges* resistivity_at;  ///< 1 / k against temperature
};

struct Kernels {
  void (*take_stage)(const Stage&);
  void (*evaluate)(const Hinges&, const float* in, float* out, std::size_t padded_count);
  /// The flux from the first side to the second [W/m2], through h at the first's surface
  /// temperature, which is found from the last flux. The arrays are padded.
  void (*exchange)(const Side&, const Side&, const Hinges& coefficient_at, float* flux,
                   std::size_t first, std::size_t end);
  /// Lists the cells that have passed one of the levels, returns their number, and brings `before`
  /// up to `now`.
  std::size_t (*find_crossings)(float* before, const float* now, const std::array<float, 4>& levels,
                                std::size_t first_chunk, std::size_t end_chunk, Crossing* found);
};

/// The kernels for the best instruction set that this processor has.
[[nodiscard]] Kernels best_kernels();

}  // namespace remelt::cast::kernels
