#include "remelt/wrought/population.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace remelt::wrought {
namespace {

constexpr double area_unit = square(nanometre);
constexpr double volume_unit = cube(nanometre);

kernels::Growth in_nanometres(Growth growth) {
  return {static_cast<float>(growth.gain * (1 / area_unit)),
          static_cast<float>(growth.loss * (1 / area_unit))};
}

kernels::Capillarity in_nanometres(const Equilibrium& equilibrium) {
  return {static_cast<float>(equilibrium.capillary_length * (1 / nanometre)),
          static_cast<float>(equilibrium.crowding)};
}

Moments in_metres(const kernels::Sums& sums) {
  return {sphere_volume * sums.cubes, sums.radii * (1 / area_unit),
          sums.enriched_radii * (1 / area_unit), sums.number * (1 / volume_unit)};
}

double cubed_radius(double size) { return size * std::sqrt(size); }

}  // namespace

Population::Population() : kernels_(kernels::best_kernels()) {}

std::vector<Cohort> Population::cohorts() const {
  std::vector<Cohort> living;
  living.reserve(count_);
  for (std::size_t i = 0; i < count_; ++i) {
    const float cohort_size = storage_[offset(size) + i];
    if (cohort_size == 0) continue;
    living.push_back(
        {storage_[offset(number) + i] * (1 / volume_unit), std::sqrt(cohort_size) * nanometre});
  }
  return living;
}

void Population::begin_step(const Equilibrium& equilibrium) {
  if (!empty()) kernels_.enrich(view(), in_nanometres(equilibrium));
}

Moments Population::try_growth(Growth growth) {
  if (empty()) return {};
  return in_metres(kernels_.try_growth(view(), in_nanometres(growth)));
}

Moments Population::grow_midway(Growth growth, const Equilibrium& equilibrium) {
  if (empty()) return {};
  return in_metres(kernels_.grow_midway(view(), in_nanometres(growth), in_nanometres(equilibrium)));
}

Moments Population::grow_fully(Growth growth, const PopulationScales& scales) {
  const auto smallest = static_cast<float>(square(scales.smallest_radius) * (1 / area_unit));
  stepped_ =
      empty() ? kernels::Sums{} : kernels_.grow_fully(view(), in_nanometres(growth), smallest);
  return in_metres(stepped_);
}

double Population::growth_error(const PopulationScales& scales) const {
  return 2 * stepped_.curvature / (stepped_.squared_sizes + scales.step_moment * (1 / nanometre));
}

void Population::accept() {
  moments_ = in_metres(stepped_);
  if (empty()) return;
  const std::size_t living = kernels_.accept(view());
  if (living == 0 || count_ - living >= simd_floats) remove_dead();
}

void Population::refine(const PopulationScales& scales, double refinement, double birth_radius) {
  if (moments_.fraction == 0) return;
  const double mean_radius = moments_.radii / moments_.number;
  const auto spread =
      static_cast<float>((moments_.number + scales.split_number) * volume_unit *
                         square(mean_radius / (nanometre * scales.resolution * refinement)));
  // Particles far below both the mean and the nuclei are about to dissolve.
  const double reference = birth_radius > 0 ? std::min(mean_radius, birth_radius) : mean_radius;
  const auto smallest = static_cast<float>(0.5 * square(reference) * (1 / area_unit));

  constexpr int most_passes = 4;
  double gained = 0;  // sum N r^3
  for (int pass = 0; pass < most_passes; ++pass) {
    const std::size_t found = kernels_.find_coarse(view(), spread, smallest, coarse_.data());
    plan_splits({data(number), data(size), data(segment_of_birth)}, {coarse_.data(), found}, spread,
                splits_);
    bool still_coarse = false;
    for (const Split& split : splits_) {
      const float half = data(number)[split.index] / 2;
      gained += half * (cubed_radius(split.earlier) + cubed_radius(split.later) -
                        2 * cubed_radius(data(size)[split.index]));
      still_coarse |= half * std::abs(split.later - split.earlier) > spread;
    }
    insert_splits();
    if (!still_coarse) break;
  }
  if (gained == 0) return;
  // (1 + x)^(-2/3) by its Pade approximant: x is below 1e-3 in all but a new population.
  const double excess = sphere_volume * gained / moments_.fraction;
  kernels_.scale(view(), static_cast<float>((6 + excess) / (6 + 5 * excess)));
}

void Population::add(Cohort newborn, int segment) {
  reserve(count_ + 1);
  data(number)[count_] = static_cast<float>(newborn.number * volume_unit);
  data(size)[count_] = static_cast<float>(square(newborn.radius) * (1 / area_unit));
  data(segment_of_birth)[count_] = static_cast<float>(segment);
  ++count_;
  moments_.fraction += sphere_volume * newborn.number * cube(newborn.radius);
  moments_.radii += newborn.number * newborn.radius;
  moments_.number += newborn.number;
}

void Population::reserve(std::size_t count) {
  if (count <= capacity_) return;
  constexpr std::size_t usual_count = 256;
  const AlignedFloats old = std::move(storage_);
  const std::size_t old_stride = capacity_ + simd_floats;
  capacity_ = std::max(usual_count, padded(2 * count));
  storage_ = AlignedFloats(offset(arrays));
  coarse_.resize(capacity_ + simd_floats);
  if (count_ == 0) return;
  for (const Array array : {number, size, segment_of_birth}) {
    std::copy_n(old.data() + (array * old_stride) + simd_floats, count_, data(array));
  }
}

// One dead cohort stays in each gap, so that the cohorts on its two sides are not neighbours.
void Population::remove_dead() {
  float* const numbers = data(number);
  float* const sizes = data(size);
  float* const segments = data(segment_of_birth);
  std::size_t kept = 0;
  bool previous_lives = false;
  for (std::size_t i = 0; i < count_; ++i) {
    const bool lives = sizes[i] > 0;
    numbers[kept] = numbers[i];
    sizes[kept] = sizes[i];
    segments[kept] = segments[i];
    kept += static_cast<std::size_t>(lives || previous_lives);
    previous_lives = lives;
  }
  std::fill(numbers + kept, numbers + count_, 0);
  std::fill(sizes + kept, sizes + count_, 0);
  count_ = kept;
}

void Population::insert_splits() {
  reserve(count_ + splits_.size());
  std::size_t end = count_;
  for (std::size_t shift = splits_.size(); shift > 0; --shift) {
    const Split& split = splits_[shift - 1];
    data(number)[split.index] /= 2;
    data(size)[split.index] = split.later;
    // The split cohort ends one run and starts the next, so it lands twice.
    for (const Array array : {number, size, segment_of_birth}) {
      float* const run = data(array) + split.index;
      std::memmove(run + shift, run, (end - split.index) * sizeof(float));
    }
    data(size)[split.index] = split.earlier;
    end = split.index + 1;
  }
  count_ += splits_.size();
}

}  // namespace remelt::wrought
