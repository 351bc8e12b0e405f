/* The kernel in AVX2. Only these functions are compiled for it, so the library still runs on any x86-64. */
#include "geometry/wide.h"

#ifdef FH_HAS_X86
#include <immintrin.h>
#if defined(__clang__) && defined(_MSC_VER)
/* Older versions of clang-cl leave out of immintrin.h whatever the whole file is not compiled for. Each of these needs
 * the one before it. */
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif

#define WIDE(name) avx2_##name
#define WIDE_SIMD FH_SIMD_AVX2
#define WIDE_LANES 8U
#if defined(__GNUC__) || defined(__clang__)
#define WIDE_ENTRY static __attribute__((target("avx2,popcnt")))
#else
#define WIDE_ENTRY static
#endif
#define WIDE_FUNCTION WIDE_ENTRY WIDE_INLINE

typedef __m256 avx2_floats;
typedef __m256 avx2_mask;
typedef __m256i avx2_order;

WIDE_FUNCTION __m256 avx2_all(float a) { return _mm256_set1_ps(a); }
WIDE_FUNCTION __m256 avx2_load(const float *from) { return _mm256_loadu_ps(from); }
WIDE_FUNCTION void avx2_store(float *to, __m256 a) { _mm256_storeu_ps(to, a); }
WIDE_FUNCTION __m256 avx2_add(__m256 a, __m256 b) { return _mm256_add_ps(a, b); }
WIDE_FUNCTION __m256 avx2_sub(__m256 a, __m256 b) { return _mm256_sub_ps(a, b); }
WIDE_FUNCTION __m256 avx2_mul(__m256 a, __m256 b) { return _mm256_mul_ps(a, b); }
WIDE_FUNCTION __m256 avx2_div(__m256 a, __m256 b) { return _mm256_div_ps(a, b); }
WIDE_FUNCTION __m256 avx2_min(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
WIDE_FUNCTION __m256 avx2_max(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
WIDE_FUNCTION __m256 avx2_sqrt(__m256 a) { return _mm256_sqrt_ps(a); }
WIDE_FUNCTION __m256 avx2_both(__m256 a, __m256 b) { return _mm256_and_ps(a, b); }
WIDE_FUNCTION __m256 avx2_either(__m256 a, __m256 b) { return _mm256_or_ps(a, b); }
WIDE_FUNCTION uint32_t avx2_bits(__m256 mask) { return (uint32_t)_mm256_movemask_ps(mask); }
WIDE_FUNCTION uint32_t avx2_top_bits(const uint32_t *from) { return avx2_bits(avx2_load((const float *)from)); }
WIDE_FUNCTION uint32_t avx2_count(uint32_t bits) { return (uint32_t)_mm_popcnt_u32(bits); }
WIDE_FUNCTION __m256 avx2_less(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
WIDE_FUNCTION __m256 avx2_at_most(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
WIDE_FUNCTION __m256 avx2_pick(__m256 mask, __m256 a, __m256 b) { return _mm256_blendv_ps(b, a, mask); }

WIDE_FUNCTION float avx2_least(__m256 a) {
    __m128 four = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_shuffle_ps(two, two, 1)));
}

/* For each mask of eight lanes, the indices of its set bits, one to a byte. Each level takes one more bit from the top,
 * and pushes its index in below those that it has. */
#define PUSHED(order, lane) ((order) << 8U | (lane))
#define ORDERS_1(order) (order), PUSHED(order, 0U)
#define ORDERS_2(order) ORDERS_1(order), ORDERS_1(PUSHED(order, 1U))
#define ORDERS_3(order) ORDERS_2(order), ORDERS_2(PUSHED(order, 2U))
#define ORDERS_4(order) ORDERS_3(order), ORDERS_3(PUSHED(order, 3U))
#define ORDERS_5(order) ORDERS_4(order), ORDERS_4(PUSHED(order, 4U))
#define ORDERS_6(order) ORDERS_5(order), ORDERS_5(PUSHED(order, 5U))
#define ORDERS_7(order) ORDERS_6(order), ORDERS_6(PUSHED(order, 6U))
#define ORDERS_8(order) ORDERS_7(order), ORDERS_7(PUSHED(order, 7U))

WIDE_FUNCTION __m256i avx2_order_of(uint32_t bits) {
    static const uint64_t orders[1U << WIDE_LANES] = {ORDERS_8(0ULL)};
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&orders[bits]));
}

WIDE_FUNCTION void avx2_pack(void *to, const void *from, __m256i order) {
    _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(_mm256_loadu_ps(from), order));
}

#include "geometry/kernel_body.h"

const kernel *fh_kernel_avx2(void) { return &avx2_kernel; }
#endif
