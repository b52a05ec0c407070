#pragma once

// Include before Highway. On x86 it leaves SSE2, AVX2 and AVX-512: each further target costs build
// time and gains our kernels nothing.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)

#include <hwy/targets.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "remelt/core/error.hpp"

namespace remelt {

/// Highway's targets beyond the instruction set of this name. Better targets have lower bits.
[[nodiscard]] inline std::int64_t targets_beyond(std::string_view name) {
  if (name.empty() || name == "avx512") return 0;
  if (name == "avx2") return HWY_AVX2 - 1;
  if (name == "sse2") return HWY_SSE2 - 1;
  throw InputError("the environment variable REMELT_SIMD is '" + std::string(name) +
                   "': give avx512, avx2 or sse2, or unset it");
}

/// Caps the instruction set as REMELT_SIMD says, once. Call it before choosing kernels.
inline void cap_instruction_set() {
  [[maybe_unused]] static const bool capped = [] {
    const char* const name = std::getenv("REMELT_SIMD");
    if (name != nullptr) hwy::DisableTargets(targets_beyond(name));
    return true;
  }();
}

}  // namespace remelt
