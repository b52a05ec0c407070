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
  const auto whole = hn::NearestInt(x);
  const Floats rest = hn::Sub(x, hn::ConvertTo(tag, whole));
  const Floats rest2 = hn::Mul(rest, rest);
  const Floats low = hn::MulAdd(rest, all(0.69314718F), all(1));
  const Floats middle = hn::MulAdd(rest, all(0.055504109F), all(0.24022651F));
  const Floats high = hn::MulAdd(rest, all(0.0013333558F), all(0.0096181291F));
  const Floats series = hn::MulAdd(hn::MulAdd(high, rest2, middle), rest2, low);
  return hn::BitCast(tag, hn::Add(hn::BitCast(integer_tag, series), hn::ShiftLeft<23>(whole)));
}

HWY_INLINE Floats enrichment(Floats radius, Capillarity capillarity) {
  constexpr float log2_e = 1.44269504F;
  const Floats exponent = hn::Div(all(capillarity.length * log2_e), radius);
  Floats dilute = power_of_two(hn::Min(exponent, all(30 * log2_e)));
  if (capillarity.maturing != 0) {
    const Floats maturity = hn::Mul(all(capillarity.maturing), hn::Mul(radius, radius));
    dilute = hn::Mul(dilute, hn::Div(hn::MulAdd(all(capillarity.mature_share), maturity, all(1)),
                                     hn::Add(maturity, all(1))));
  }
  if (capillarity.crowding == 0) return dilute;
  return hn::Div(dilute,
                 hn::Max(hn::NegMulAdd(all(capillarity.crowding), dilute, all(1)), all(1e-6F)));
}

HWY_INLINE Floats grown(Cohorts cohorts, std::size_t i, Growth growth) {
  const Floats change =
      hn::NegMulAdd(all(growth.loss), hn::Load(tag, cohorts.enrichment() + i), all(growth.gain));
  return hn::Max(hn::Add(hn::Load(tag, cohorts.size() + i), change), all(0));
}

void enrich(Cohorts cohorts, Capillarity capillarity) {
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    hn::Store(enrichment(hn::Sqrt(hn::Load(tag, cohorts.size() + i)), capillarity), tag,
              cohorts.enrichment() + i);
  }
}

float enrich_newborn(float size, Growth growth, Capillarity capillarity) {
  const auto at = [&](float y) { return hn::GetLane(enrichment(all(std::sqrt(y)), capillarity)); };
  return at(std::max(0.0F, size + ((growth.gain - (growth.loss * at(size))) / 4)));
}

Sums try_growth(Cohorts cohorts, Growth growth) {
  Floats cubes = all(0);
  Floats radii = all(0);
  Floats enriched_radii = all(0);
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    const Floats size = grown(cohorts, i, growth);
    const Floats weighted = hn::Mul(hn::Load(tag, cohorts.number() + i), hn::Sqrt(size));
    cubes = hn::MulAdd(weighted, size, cubes);
    radii = hn::Add(weighted, radii);
    enriched_radii = hn::MulAdd(weighted, hn::Load(tag, cohorts.enrichment() + i), enriched_radii);
  }
  return {.cubes = total(cubes), .radii = total(radii), .enriched_radii = total(enriched_radii)};
}

Sums grow_midway(Cohorts cohorts, Growth growth, Capillarity capillarity) {
  Floats cubes = all(0);
  Floats radii = all(0);
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    const Floats size = grown(cohorts, i, growth);
    const Floats radius = hn::Sqrt(size);
    const Floats weighted = hn::Mul(hn::Load(tag, cohorts.number() + i), radius);
    cubes = hn::MulAdd(weighted, size, cubes);
    radii = hn::Add(weighted, radii);
    hn::Store(size, tag, cohorts.midway() + i);
    hn::Store(enrichment(radius, capillarity), tag, cohorts.enrichment() + i);
  }
  return {.cubes = total(cubes), .radii = total(radii)};
}

Sums grow_fully(Cohorts cohorts, Growth growth, float smallest) {
  Floats cubes = all(0);
  Floats radii = all(0);
  Floats survivors = all(0);
  Floats curvature = all(0);
  Floats squared_sizes = all(0);
  for (std::size_t i = 0; i < cohorts.count; i += hn::Lanes(tag)) {
    const Floats number = hn::Load(tag, cohorts.number() + i);
    const Floats old = hn::Load(tag, cohorts.size() + i);
    const Floats size = grown(cohorts, i, growth);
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
  return {.cubes = total(cubes),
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
