/* Chooses the kernel for this processor. */
#include "geometry/kernel.h"

#ifdef FH_HAS_X86
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

static void read_cpuid(unsigned leaf, unsigned *registers) {
#ifdef _MSC_VER
    __cpuidex((int *)registers, (int)leaf, 0);
#else
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    __cpuid_count(leaf, 0, a, b, c, d);
    registers[0] = a;
    registers[1] = b;
    registers[2] = c;
    registers[3] = d;
#endif
}

static unsigned registers_saved_by_system(void) {
#ifdef _MSC_VER
    return (unsigned)_xgetbv(0);
#else
    unsigned low = 0;
    unsigned high = 0;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool processor_has_avx2(void) {
    const unsigned popcnt_xsave_and_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const unsigned xmm_and_ymm = 6;
    const unsigned avx2 = 1U << 5;
    unsigned highest[4];
    unsigned features[4];
    read_cpuid(0, highest);
    read_cpuid(1, features);
    if (highest[0] < 7 || (features[2] & popcnt_xsave_and_avx) != popcnt_xsave_and_avx ||
        (registers_saved_by_system() & xmm_and_ymm) != xmm_and_ymm) {
        return false;
    }
    read_cpuid(7, features);
    return (features[1] & avx2) != 0;
}
#endif

const kernel *fh_kernel_select(fh_simd simd) {
    bool best = simd == FH_SIMD_BEST;
#ifdef FH_HAS_X86
    if ((best || simd == FH_SIMD_AVX2) && processor_has_avx2()) {
        return fh_kernel_avx2();
    }
    if (best || simd == FH_SIMD_SSE2) {
        return fh_kernel_sse2();
    }
#endif
#ifdef FH_HAS_NEON
    if (best || simd == FH_SIMD_NEON) {
        return fh_kernel_neon();
    }
#endif
#ifdef FH_HAS_WASM_SIMD
    if (best || simd == FH_SIMD_WASM) {
        return fh_kernel_wasm();
    }
#endif
    return best || simd == FH_SIMD_NONE ? fh_kernel_plain() : NULL;
}
