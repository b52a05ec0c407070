#include "remelt/cast/heat_kernels.hpp"

#include <bit>

#include "remelt/core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heat_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace remelt::cast::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, lanes>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }

HWY_INLINE Floats at(const Hinges& function, Floats x) {
  Floats sum = all(function.base);
  for (const auto [knot, slope] : function.hinges) {
    sum = hn::MulAdd(all(slope), hn::Max(x, all(knot)), sum);
  }
  return sum;
}

/// The sources of a chunk's cells from this lane on, in their lanes; 0 off the surface.
HWY_INLINE Floats sources_at(const float* sources, const Chunk& chunk, std::size_t lane) {
  const unsigned all_bits = chunk.surface_lanes;
  const float* const first =
      sources + chunk.first_surface + hwy::PopCount(all_bits & ((1U << lane) - 1));
#if HWY_MAX_BYTES > 32
  const std::uint64_t bits = all_bits >> lane;
  return hn::LoadExpand(hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits)), tag,
                        first);
#else  // Highway's own Expand would take longer here than the rest of the stage.
  // For each pattern of bits, where each lane is among those that are set; -1 if it is not.
  static constexpr auto ranks = [] {
    std::array<std::array<std::int32_t, 8>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (int i = 0, rank = 0; i < 8; ++i) table[bits][i] = (bits >> i) % 2 == 1 ? rank++ : -1;
    }
    return table;
  }();
  const hn::RebindToSigned<Tag> whole;
  const auto rank = hn::LoadU(whole, ranks[(all_bits >> lane) % ranks.size()].data());
  const auto places = hn::IndicesFromVec(tag, hn::ZeroIfNegative(rank));
  return hn::IfNegativeThenZeroElse(hn::BitCast(tag, rank),
                                    hn::TableLookupLanes(hn::LoadU(tag, first), places));
#endif
}

template <bool ReadsChange, bool WritesChange>
void take_stage(const Stage& shared) {
  const Stage stage = shared;  // A copy that the stores cannot alias.
  std::size_t i = 0;
  for (const Chunk& chunk : stage.chunks) {
    if (i < stage.wanted_next.size()) hwy::Prefetch(&stage.wanted_next[i]);
    const auto& faces = stage.stencils[chunk.stencil].faces;
    const std::array<std::ptrdiff_t, 6> steps{-1,
                                              1,
                                              chunk.steps[0],
                                              chunk.steps[1],
                                              chunk.steps[2] + stage.leaps[0],
                                              chunk.steps[3] + stage.leaps[1]};
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag), i += hn::Lanes(tag)) {
      const float* const here = stage.potential + i;
      const Floats own = hn::Load(tag, here);
      const auto add_face = [&](std::size_t face, Floats sum) HWY_ATTR {
        return hn::NegMulAdd(hn::Load(tag, &faces[face][lane]),
                             hn::Sub(own, hn::LoadU(tag, here + steps[face])), sum);
      };
      const Floats low =
          add_face(4, add_face(2, add_face(0, sources_at(stage.sources, chunk, lane))));
      const Floats high = add_face(5, add_face(3, add_face(1, all(0))));
      Floats change = hn::Mul(all(stage.weights.gain), hn::Add(low, high));
      if constexpr (ReadsChange) {
        change = hn::MulAdd(all(stage.weights.keep), hn::Load(tag, stage.change + i), change);
      }
      if constexpr (WritesChange) hn::Store(change, tag, stage.next_change + i);
      hn::Store(hn::Add(hn::Load(tag, stage.enthalpy + i), change), tag, stage.next_enthalpy + i);
    }
  }
}

void take_any_stage(const Stage& stage) {
  if (stage.change == nullptr) {
    stage.next_change == nullptr ? take_stage<false, false>(stage) : take_stage<false, true>(stage);
  } else {
    stage.next_change == nullptr ? take_stage<true, false>(stage) : take_stage<true, true>(stage);
  }
}

// Four vectors at a time share each hinge's loads and hide each other's latency.
void evaluate(const Hinges& function, const float* in, float* out, std::size_t padded_count) {
  const std::size_t width = hn::Lanes(tag);
  std::size_t i = 0;
  for (; i + (4 * width) <= padded_count; i += 4 * width) {
    const Floats x0 = hn::Load(tag, in + i);
    const Floats x1 = hn::Load(tag, in + i + width);
    const Floats x2 = hn::Load(tag, in + i + (2 * width));
    const Floats x3 = hn::Load(tag, in + i + (3 * width));
    Floats y0 = all(function.base);
    Floats y1 = y0;
    Floats y2 = y0;
    Floats y3 = y0;
    for (const auto [knot, slope] : function.hinges) {
      y0 = hn::MulAdd(all(slope), hn::Max(x0, all(knot)), y0);
      y1 = hn::MulAdd(all(slope), hn::Max(x1, all(knot)), y1);
      y2 = hn::MulAdd(all(slope), hn::Max(x2, all(knot)), y2);
      y3 = hn::MulAdd(all(slope), hn::Max(x3, all(knot)), y3);
    }
    hn::Store(y0, tag, out + i);
    hn::Store(y1, tag, out + i + width);
    hn::Store(y2, tag, out + i + (2 * width));
    hn::Store(y3, tag, out + i + (3 * width));
  }
  for (; i < padded_count; i += width) hn::Store(at(function, hn::Load(tag, in + i)), tag, out + i);
}

/// Sets the cell's temperature, and its thermal resistance as far as the patch [m2 K/W].
HWY_INLINE void look_into(const Side& side, std::size_t i, Floats& temperature,
                          Floats& resistance) {
  if (side.enthalpy == nullptr) {
    temperature = at(*side.temperature_of, all(0));
    resistance = all(0);
    return;
  }
  const auto cells = hn::LoadU(hn::RebindToSigned<Tag>(), side.cells + i);
  temperature = at(*side.temperature_of, hn::GatherIndex(tag, side.enthalpy, cells));
  resistance = hn::Mul(hn::Load(tag, side.depths + i), at(*side.resistivity_at, temperature));
}

void exchange(const Side& from, const Side& to, const Hinges& coefficient_at, float* flux,
              std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; i += hn::Lanes(tag)) {
    Floats hot;
    Floats hot_resistance;
    Floats cold;
    Floats cold_resistance;
    look_into(from, i, hot, hot_resistance);
    look_into(to, i, cold, cold_resistance);
    const Floats surface = hn::NegMulAdd(hn::Load(tag, flux + i), hot_resistance, hot);
    const Floats h = hn::Max(at(coefficient_at, surface), all(0));
    hn::Store(hn::Div(hn::Mul(h, hn::Sub(hot, cold)),
                      hn::MulAdd(h, hn::Add(hot_resistance, cold_resistance), all(1))),
              tag, flux + i);
  }
}

std::size_t find_crossings(float* before, const float* now, const std::array<float, 4>& shared,
                           std::size_t first_chunk, std::size_t end_chunk, Crossing* found) {
  const std::array levels = shared;
  std::size_t count = 0;
  for (std::size_t slot = first_chunk * lanes; slot < end_chunk * lanes; slot += hn::Lanes(tag)) {
    const Floats was = hn::Load(tag, before + slot);
    const Floats is = hn::Load(tag, now + slot);
    Floats signs = all(0);  // negative where a level lies between the two
    for (const float level : levels) {
      signs = hn::Or(signs, hn::Xor(hn::Sub(was, all(level)), hn::Sub(is, all(level))));
    }
    for (auto bits = hn::BitsFromMask(tag, hn::IsNegative(signs)); bits != 0; bits &= bits - 1) {
      const auto crossed = static_cast<std::uint32_t>(slot + std::countr_zero(bits));
      found[count++] = {crossed, before[crossed]};
    }
    hn::Store(is, tag, before + slot);
  }
  return count;
}

Kernels kernel_table() { return {take_any_stage, evaluate, exchange, find_crossings}; }

}  // namespace
}  // namespace remelt::cast::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace remelt::cast::kernels {

HWY_EXPORT(kernel_table);

Kernels best_kernels() {
  cap_instruction_set();
  return HWY_DYNAMIC_DISPATCH(kernel_table)();
}

Hinges::Hinges(const PiecewiseLinear& function) {
  const std::vector<PiecewiseLinear::Point>& points = function.points;
  double sum = points.front().y;
  double last_slope = 0;
  double knot = points.front().x;
  for (std::size_t i = 0; i < points.size(); ++i) {
    // A jump becomes a ramp that is just wide enough for floats.
    const bool is_last = i + 1 == points.size();
    const double next = is_last ? knot : std::max(points[i + 1].x, knot + (1e-4 * std::abs(knot)));
    const double slope = is_last ? 0 : (points[i + 1].y - points[i].y) / (next - knot);
    const Hinge hinge{static_cast<float>(knot), static_cast<float>(slope - last_slope)};
    if (std::abs(hinge.slope) > 1e-9 * std::abs(slope)) {
      hinges.push_back(hinge);
      sum -= static_cast<double>(hinge.slope) * hinge.knot;
    }
    last_slope = slope;
    knot = next;
  }
  base = static_cast<float>(sum);
}

}  // namespace remelt::cast::kernels
#endif
