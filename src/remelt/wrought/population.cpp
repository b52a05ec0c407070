#include "remelt/wrought/population.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace remelt::wrought {
namespace {

constexpr std::size_t lasting_arrays = 3;  // number, size and segment outlive a step

float cubed_radius(float size) { return size * std::sqrt(size); }

}  // namespace

Population::Population() : kernels_(kernels::best_kernels()) {}

std::vector<Cohort> Population::cohorts() const {
  std::vector<Cohort> living;
  living.reserve(count_);
  for (std::size_t i = simd_floats; i < simd_floats + count_; ++i) {
    const float size = storage_[stride_ + i];
    if (size > 0) living.push_back({storage_[i] * cube(per_length), std::sqrt(size) * nanometre});
  }
  return living;
}

void Population::accept() {
  net_growth_ = (sphere_volume * stepped_.cubes) - moments_.fraction;
  moments_ = {sphere_volume * stepped_.cubes, stepped_.radii * square(per_length),
              stepped_.number * cube(per_length)};
  if (empty()) return;
  const std::size_t living = kernels_.accept(view());
  if (living == 0 || count_ - living >= simd_floats) remove_dead();
}

void Population::refine(const PopulationScales& scales, double refinement, double birth_radius) {
  if (moments_.fraction == 0) return;
  const double mean_radius = moments_.radii / moments_.number;
  // Far from equilibrium all particles grow alike, and few cohorts describe them. Detail is needed
  // once they compete, and splitting supplies it then.
  const bool competing = net_growth_ < 0.5 * free_growth_;
  const double resolution = scales.resolution * refinement * (competing ? 1 : 0.25);
  const auto spread = static_cast<float>((moments_.number + scales.split_number) *
                                         square(mean_radius) * (nanometre / square(resolution)));
  // Particles far below both the mean and the nuclei are about to dissolve.
  const double reference = birth_radius > 0 ? std::min(mean_radius, birth_radius) : mean_radius;
  const auto smallest = static_cast<float>(0.5 * square(reference * per_length));

  constexpr int most_passes = 4;
  double gained = 0;  // sum N r^3
  for (int pass = 0; pass < most_passes; ++pass) {
    const kernels::Cohorts all = view();
    const std::size_t found = kernels_.find_coarse(all, spread, smallest, coarse_.data());
    if (found == 0) break;
    plan_splits(all, {coarse_.data(), found}, spread, splits_);
    bool still_coarse = false;
    for (const Split& split : splits_) {
      const float half = all.number()[split.index] / 2;
      gained += half * (cubed_radius(split.earlier) + cubed_radius(split.later) -
                        (2 * cubed_radius(all.size()[split.index])));
      still_coarse |= half * std::abs(split.later - split.earlier) > spread;
    }
    insert_splits();
    if (!still_coarse) break;
  }
  if (gained == 0) return;
  const double swelling = 1 + (sphere_volume * gained / moments_.fraction);
  kernels_.scale(view(), std::pow(static_cast<float>(swelling), -2.0F / 3));
}

void Population::add(Cohort newborn, int segment, double least_share) {
  reserve(count_ + 1);
  const kernels::Cohorts all = view();
  float* const number = all.number() + count_;
  float* const size = all.size() + count_;
  const auto born = static_cast<float>(newborn.number * cube(nanometre));
  const float born_size = scaled(square(newborn.radius));
  const float together = number[-1] + born;
  if (together < least_share * moments_.number * cube(nanometre) &&
      std::abs(size[-1] - born_size) < 0.1F * born_size) {
    const double volume = (number[-1] * cubed_radius(size[-1])) + (born * cubed_radius(born_size));
    size[-1] = static_cast<float>(std::pow(volume / together, 2.0 / 3));
    number[-1] = together;
  } else {
    *number = born;
    *size = born_size;
    all.segment()[count_++] = static_cast<float>(segment);
  }
  moments_.fraction += newborn.fraction();
  moments_.radii += newborn.number * newborn.radius;
  moments_.number += newborn.number;
}

void Population::reserve(std::size_t count) {
  if (count + simd_floats <= stride_) return;
  constexpr std::size_t usual_count = 192;
  const std::size_t stride = std::max(usual_count, padded(2 * count)) + simd_floats;
  AlignedFloats larger((kernels::Cohorts::arrays * stride) + simd_floats);
  for (std::size_t array = 0; array < lasting_arrays && count_ > 0; ++array) {
    std::copy_n(view().array(array), count_, larger.data() + simd_floats + (array * stride));
  }
  storage_ = std::move(larger);
  stride_ = stride;
  coarse_.resize(stride);
}

// One dead cohort stays in each gap, so that the cohorts on its two sides are not neighbours.
void Population::remove_dead() {
  const kernels::Cohorts all = view();
  std::uint32_t kept = 0;
  bool previous_lives = false;
  for (std::size_t i = 0; i < all.count; ++i) {
    const bool lives = all.size()[i] > 0;
    for (std::size_t array = 0; array < lasting_arrays; ++array) {
      all.array(array)[kept] = all.array(array)[i];
    }
    kept += static_cast<std::uint32_t>(lives) | static_cast<std::uint32_t>(previous_lives);
    previous_lives = lives;
  }
  std::fill(all.number() + kept, all.number() + all.count, 0);
  std::fill(all.size() + kept, all.size() + all.count, 0);
  count_ = kept;
}

void Population::insert_splits() {
  reserve(count_ + splits_.size());
  const kernels::Cohorts all = view();
  std::size_t end = count_;
  for (std::size_t shift = splits_.size(); shift > 0; --shift) {
    const Split& split = splits_[shift - 1];
    const float half = all.number()[split.index] / 2;
    // The split cohort ends one run and starts the next, so it lands twice.
    for (std::size_t array = 0; array < lasting_arrays; ++array) {
      float* const run = all.array(array) + split.index;
      std::memmove(run + shift, run, (end - split.index) * sizeof(float));
    }
    all.number()[split.index] = all.number()[split.index + shift] = half;
    all.size()[split.index + shift] = split.later;
    all.size()[split.index] = split.earlier;
    end = split.index + 1;
  }
  count_ += splits_.size();
}

}  // namespace remelt::wrought
