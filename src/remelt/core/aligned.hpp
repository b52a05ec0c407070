#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace remelt {

/// Floats in the widest vector that a kernel uses.
inline constexpr std::size_t simd_floats = 16;

/// The next multiple of simd_floats.
[[nodiscard]] constexpr std::size_t padded(std::size_t count) {
  return (count + simd_floats - 1) / simd_floats * simd_floats;
}

/// Allocates on cache lines, so that no vector load spans two. The aligned operator new would do,
/// but glibc seldom reuses the blocks that it frees: a table of heats then lost 3 kB a row.
template <class T>
struct AlignedAllocator {
  using value_type = T;
  static constexpr std::size_t alignment = simd_floats * sizeof(float);

  AlignedAllocator() = default;
  template <class Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    auto* const block = static_cast<std::uint8_t*>(::operator new((count * sizeof(T)) + alignment));
    const std::size_t offset = alignment - (reinterpret_cast<std::uintptr_t>(block) % alignment);
    block[offset - 1] = static_cast<std::uint8_t>(offset);
    return reinterpret_cast<T*>(block + offset);
  }
  void deallocate(T* memory, std::size_t /*count*/) {
    auto* const start = reinterpret_cast<std::uint8_t*>(memory);
    ::operator delete(start - start[-1]);
  }
  bool operator==(const AlignedAllocator&) const = default;
};

using AlignedFloats = std::vector<float, AlignedAllocator<float>>;

}  // namespace remelt
