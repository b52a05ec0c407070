#include "remelt/cast/heat_kernels.hpp"

#include "remelt/core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heat_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace remelt::cast::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, lanes>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }

HWY_INLINE Floats at(float base, std::span<const Hinges::Hinge> hinges, Floats x) {
  Floats sum = all(base);
  for (const auto [knot, slope] : hinges) sum = hn::MulAdd(all(slope), hn::Max(x, all(knot)), sum);
  return sum;
}

HWY_INLINE Floats at(const Hinges& function, Floats x) {
  return at(function.base, function.hinges, x);
}

void take_stage(const Stage& shared, std::size_t first_chunk, std::size_t end_chunk) {
  const Stage stage = shared;  // Copies that the stores cannot alias.
  const float base = stage.potential_of->base;
  const std::span hinges(stage.potential_of->hinges);
  for (std::size_t c = first_chunk; c < end_chunk; ++c) {
    const Chunk chunk = stage.chunks[c];
    const auto& faces = stage.stencils[chunk.stencil].faces;
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
      const std::size_t slot = (c * lanes) + lane;
      const Floats own = hn::Load(tag, stage.potential + slot);
      const auto add_face = [&](std::size_t face, const float* beyond, Floats sum) HWY_ATTR {
        return hn::MulAdd(hn::Load(tag, &faces[face][lane]), hn::Sub(hn::LoadU(tag, beyond), own),
                          sum);
      };
      Floats low = add_face(0, stage.potential + slot - 1,
                            hn::Load(tag, stage.sources + (chunk.source * lanes) + lane));
      Floats high = add_face(1, stage.potential + slot + 1, all(0));
      for (std::size_t side = 0; side < 4; side += 2) {
        low = add_face(2 + side, stage.potential + (chunk.neighbours[side] * lanes) + lane, low);
        high =
            add_face(3 + side, stage.potential + (chunk.neighbours[side + 1] * lanes) + lane, high);
      }
      Floats change = hn::Mul(all(stage.gain), hn::Add(low, high));
      if (stage.keep != 0) {
        change = hn::MulAdd(all(stage.keep), hn::Load(tag, stage.change + slot), change);
      }
      if (!stage.last) hn::Store(change, tag, stage.change + slot);
      const Floats enthalpy = hn::Add(hn::Load(tag, stage.enthalpy + slot), change);
      hn::Store(enthalpy, tag, stage.enthalpy + slot);
      hn::Store(at(base, hinges, enthalpy), tag, stage.next_potential + slot);
    }
  }
}

void evaluate(const Hinges& function, const float* in, float* out, std::size_t padded_count) {
  for (std::size_t i = 0; i < padded_count; i += hn::Lanes(tag)) {
    hn::Store(at(function, hn::Load(tag, in + i)), tag, out + i);
  }
}

/// Sets the cell's temperature, and its thermal resistance as far as the patch [m2 K/W].
HWY_INLINE void look_into(const Side& side, std::size_t i, Floats& temperature,
                          Floats& resistance) {
  if (side.enthalpy == nullptr) {
    temperature = at(*side.temperature_of, all(0));
    resistance = all(0);
    return;
  }
  const auto slots = hn::LoadU(hn::RebindToSigned<Tag>(), side.slots + i);
  temperature = at(*side.temperature_of, hn::GatherIndex(tag, side.enthalpy, slots));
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

std::size_t next_crossing(float* before, const float* now, const std::array<float, 4>& shared,
                          std::size_t first_chunk, std::size_t end_chunk) {
  const std::array levels = shared;
  for (std::size_t c = first_chunk; c < end_chunk; ++c) {
    auto crossed = hn::MaskFalse(tag);
    for (std::size_t slot = c * lanes; slot < (c + 1) * lanes; slot += hn::Lanes(tag)) {
      for (const float level : levels) {
        crossed = hn::Or(crossed, hn::Xor(hn::Lt(hn::Load(tag, before + slot), all(level)),
                                          hn::Lt(hn::Load(tag, now + slot), all(level))));
      }
    }
    if (!hn::AllFalse(tag, crossed)) return c;
    hwy::CopyBytes<lanes * sizeof(float)>(now + (c * lanes), before + (c * lanes));
  }
  return end_chunk;
}

Kernels kernel_table() { return {take_stage, evaluate, exchange, next_crossing}; }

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
