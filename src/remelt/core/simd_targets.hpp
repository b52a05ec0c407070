#pragma once

// Include before Highway. On x86 it leaves SSE2, AVX2 and AVX-512: each further target costs build
// time and gains our kernels nothing.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
