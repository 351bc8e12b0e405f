/* The kernel in SSE2, which every x86-64 processor has. */
#include "geometry/wide.h"

#ifdef FH_HAS_X86
#include <emmintrin.h>

#define WIDE(name) sse2_##name
#define WIDE_SIMD FH_SIMD_SSE2
#define WIDE_LANES 4U
#define WIDE_ENTRY static
#define WIDE_FUNCTION static WIDE_INLINE

typedef __m128 sse2_floats;
typedef __m128 sse2_mask;
typedef uint32_t sse2_order;

WIDE_FUNCTION __m128 sse2_all(float a) { return _mm_set1_ps(a); }
WIDE_FUNCTION __m128 sse2_load(const float *from) { return _mm_loadu_ps(from); }
WIDE_FUNCTION void sse2_store(float *to, __m128 a) { _mm_storeu_ps(to, a); }
WIDE_FUNCTION __m128 sse2_add(__m128 a, __m128 b) { return _mm_add_ps(a, b); }
WIDE_FUNCTION __m128 sse2_sub(__m128 a, __m128 b) { return _mm_sub_ps(a, b); }
WIDE_FUNCTION __m128 sse2_mul(__m128 a, __m128 b) { return _mm_mul_ps(a, b); }
WIDE_FUNCTION __m128 sse2_div(__m128 a, __m128 b) { return _mm_div_ps(a, b); }
WIDE_FUNCTION __m128 sse2_min(__m128 a, __m128 b) { return _mm_min_ps(a, b); }
WIDE_FUNCTION __m128 sse2_max(__m128 a, __m128 b) { return _mm_max_ps(a, b); }
WIDE_FUNCTION __m128 sse2_sqrt(__m128 a) { return _mm_sqrt_ps(a); }
WIDE_FUNCTION __m128 sse2_both(__m128 a, __m128 b) { return _mm_and_ps(a, b); }
WIDE_FUNCTION __m128 sse2_either(__m128 a, __m128 b) { return _mm_or_ps(a, b); }
WIDE_FUNCTION uint32_t sse2_bits(__m128 mask) { return (uint32_t)_mm_movemask_ps(mask); }
WIDE_FUNCTION uint32_t sse2_top_bits(const uint32_t *from) { return sse2_bits(sse2_load((const float *)from)); }
WIDE_FUNCTION __m128 sse2_less(__m128 a, __m128 b) { return _mm_cmplt_ps(a, b); }
WIDE_FUNCTION __m128 sse2_at_most(__m128 a, __m128 b) { return _mm_cmple_ps(a, b); }
WIDE_FUNCTION uint32_t sse2_count(uint32_t bits) { return count_of_four_bits(bits); }
WIDE_FUNCTION uint32_t sse2_order_of(uint32_t bits) { return order_of_four(bits); }
WIDE_FUNCTION void sse2_pack(void *to, const void *from, uint32_t order) { pack_four(to, from, order); }

WIDE_FUNCTION __m128 sse2_pick(__m128 mask, __m128 a, __m128 b) {
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

WIDE_FUNCTION float sse2_least(__m128 a) {
    a = _mm_min_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_min_ss(a, _mm_shuffle_ps(a, a, 1)));
}

#include "geometry/kernel_body.h"

const kernel *fh_kernel_sse2(void) { return &sse2_kernel; }
#endif
