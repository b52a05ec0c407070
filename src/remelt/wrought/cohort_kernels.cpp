#include "remelt/wrought/cohort_kernels.hpp"

#include <algorithm>
#include <cmath>

#include "remelt/core/aligned.hpp"
#include "remelt/core/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cohort_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace remelt::wrought::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, simd_floats>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;
constexpr hn::RebindToSigned<Tag> integer_tag;

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }
HWY_INLINE float total(Floats lanes) { return hn::ReduceSum(tag, lanes); }

// 2^x for x in [0, 127): the integer part goes into the exponent, and the rest into a Taylor
// series that is good to 3e-6. It is a third the length of a general exponential.
HWY_INLINE Floats power_of_two(Floats x) {
  const Floats rounder = all(0x1.8p23F);  // adding it leaves the nearest integer in the low bits
  const Floats rounded = hn::Add(x, rounder);
  const auto whole = hn::BitCast(integer_tag, rounded);
  const Floats rest = hn::Sub(x, hn::Sub(rounded, rounder));
  const Floats rest2 = hn::Mul(rest, rest);
  const Floats low = hn::MulAdd(rest, all(0.69314718F), all(1));
  const Floats middle = hn::MulAdd(rest, all(0.055504109F), all(0.24022651F));
  const Floats high = hn::MulAdd(rest, all(0.0013333558F), all(0.0096181291F));
  const Floats series = hn::MulAdd(hn::MulAdd(high, rest2, middle), rest2, low);
  return hn::BitCast(tag, hn::Add(hn::BitCast(integer_tag, series), hn::ShiftLeft<23>(whole)));
}

HWY_INLINE Floats enrichment(Floats size, const Capillarity& capillarity) {
  constexpr float log2_e = 1.44269504F;
  const Floats exponent = hn::Div(all(capillarity.length * log2_e), hn::Sqrt(size));
  Floats dilute = power_of_two(hn::Min(exponent, all(30 * log2_e)));
  if (capillarity.maturing != 0) {
    const Floats maturity = hn::Mul(all(capillarity.maturing), size);
    dilute = hn::Mul(dilute, hn::Div(hn::MulAdd(all(capillarity.mature_share), maturity, all(1)),
                                     hn::Add(maturity, all(1))));
  }
  if (capillarity.crowding == 0) return dilute;
  return hn::Div(dilute,
                 hn::Max(hn::NegMulAdd(all(capillarity.crowding), dilute, all(1)), all(1e-6F)));
}

struct Growth {
  float gain;
  float loss;
};

HWY_INLINE Floats change(Cohorts cohorts, std::size_t i, Growth growth) {
  return hn::NegMulAdd(all(growth.loss), hn::Load(tag, cohorts.enrichment() + i), all(growth.gain));
}

HWY_INLINE Floats grown(Cohorts cohorts, std::size_t i, Growth growth) {
  return hn::Max(hn::Add(hn::Load(tag, cohorts.size() + i), change(cohorts, i, growth)), all(0));
}

void enrich(Cohorts cohorts, const Capillarity& given) {
  const Capillarity capillarity = given;  // A copy cannot alias the cohorts.
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    hn::Store(enrichment(hn::Load(tag, cohorts.size() + i), capillarity), tag,
              cohorts.enrichment() + i);
  }
}

float enrich_newborn(float size, float gain, float loss, const Capillarity& capillarity) {
  const Floats quarter_grown =
      hn::NegMulAdd(all(loss / 4), enrichment(all(size), capillarity), all(size + (gain / 4)));
  return hn::GetLane(enrichment(hn::Max(quarter_grown, all(0)), capillarity));
}

Trial try_growth(Cohorts cohorts, float gain, float loss, float gain_slope, float loss_slope) {
  Floats cubes = all(0);
  Floats slope = all(0);
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    const Floats size = grown(cohorts, i, {gain, loss});
    const Floats number = hn::Load(tag, cohorts.number() + i);
    const Floats radius = hn::Sqrt(size);
    cubes = hn::MulAdd(hn::Mul(number, size), radius, cubes);
    slope =
        hn::MulAdd(hn::Mul(number, change(cohorts, i, {gain_slope, loss_slope})), radius, slope);
  }
  return {total(cubes), total(slope)};
}

void grow_midway(Cohorts cohorts, float gain, float loss, const Capillarity& given) {
  const Capillarity capillarity = given;
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    const Floats size = grown(cohorts, i, {gain, loss});
    hn::Store(size, tag, cohorts.midway() + i);
    hn::Store(enrichment(size, capillarity), tag, cohorts.enrichment() + i);
  }
}

void grow_fully(Cohorts cohorts, float gain, float loss, float smallest, Sums& sums) {
  Floats cubes = all(0);
  Floats radii = all(0);
  Floats survivors = all(0);
  Floats curvature = all(0);
  Floats squared_sizes = all(0);
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    const Floats number = hn::Load(tag, cohorts.number() + i);
    const Floats old = hn::Load(tag, cohorts.size() + i);
    const Floats size = grown(cohorts, i, {gain, loss});
    const auto lives = hn::Ge(size, all(smallest));
    const Floats living = hn::IfThenElseZero(lives, number);
    const Floats weighted = hn::Mul(living, hn::Sqrt(size));
    cubes = hn::MulAdd(weighted, size, cubes);
    radii = hn::Add(weighted, radii);
    survivors = hn::Add(living, survivors);
    const Floats larger = hn::Max(old, size);
    const Floats bend =
        hn::NegMulAdd(all(2), hn::Load(tag, cohorts.midway() + i), hn::Add(old, size));
    curvature = hn::MulAdd(hn::Mul(number, larger), hn::Abs(bend), curvature);
    squared_sizes = hn::MulAdd(hn::Mul(number, larger), larger, squared_sizes);
    hn::Store(hn::IfThenElseZero(lives, size), tag, cohorts.next() + i);
  }
  sums = {.cubes = total(cubes),
          .radii = total(radii),
          .number = total(survivors),
          .curvature = total(curvature),
          .squared_sizes = total(squared_sizes)};
}

std::size_t accept(Cohorts cohorts) {
  std::size_t living = 0;
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    const Floats size = hn::Load(tag, cohorts.next() + i);
    const Floats number = hn::Load(tag, cohorts.number() + i);
    const auto lives = hn::And(hn::Gt(size, all(0)), hn::Gt(number, all(0)));
    hn::Store(hn::IfThenElseZero(lives, size), tag, cohorts.size() + i);
    hn::Store(hn::IfThenElseZero(lives, number), tag, cohorts.number() + i);
    living += hn::CountTrue(tag, lives);
  }
  return living;
}

std::size_t find_coarse(Cohorts cohorts, float spread, float smallest, std::int32_t* list) {
  std::size_t found = 0;
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    const Floats size = hn::Load(tag, cohorts.size() + i);
    const Floats before = hn::LoadU(tag, cohorts.size() + i - 1);
    const Floats after = hn::LoadU(tag, cohorts.size() + i + 1);
    const Floats gaps =
        hn::Add(hn::IfThenElseZero(hn::Gt(before, all(0)), hn::AbsDiff(before, size)),
                hn::IfThenElseZero(hn::Gt(after, all(0)), hn::AbsDiff(after, size)));
    const auto coarse =
        hn::And(hn::Gt(hn::Mul(hn::Load(tag, cohorts.number() + i), gaps), all(spread)),
                hn::Gt(size, all(smallest)));
    found += hn::CompressStore(hn::Iota(integer_tag, i), hn::RebindMask(integer_tag, coarse),
                               integer_tag, list + found);
  }
  return found;
}

void scale(Cohorts cohorts, float factor) {
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    hn::Store(hn::Mul(hn::Load(tag, cohorts.size() + i), all(factor)), tag, cohorts.size() + i);
  }
}

Kernels kernel_table() {
  return {enrich, enrich_newborn, try_growth, grow_midway, grow_fully, accept, find_coarse, scale};
}

}  // namespace
}  // namespace remelt::wrought::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace remelt::wrought::kernels {

HWY_EXPORT(kernel_table);

Kernels best_kernels() {
  cap_instruction_set();
  return HWY_DYNAMIC_DISPATCH(kernel_table)();
}

}  // namespace remelt::wrought::kernels
#endif
