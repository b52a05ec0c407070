#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace remelt {

/// Floats in the widest vector that a kernel uses.
inline constexpr std::size_t simd_floats = 16;

/// The next multiple of simd_floats.
[[nodiscard]] constexpr std::size_t padded(std::size_t count) {
  return (count + simd_floats - 1) / simd_floats * simd_floats;
}

/// Allocates on cache lines, so that no vector load spans two.
template <class T>
struct AlignedAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{simd_floats * sizeof(float)};

  AlignedAllocator() = default;
  template <class Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), alignment));
  }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, alignment); }
  bool operator==(const AlignedAllocator&) const = default;
};

using AlignedFloats = std::vector<float, AlignedAllocator<float>>;

}  // namespace remelt
