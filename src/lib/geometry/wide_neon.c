/* The kernel in NEON, which every 64-bit Arm processor has. */
#include "geometry/wide.h"

#ifdef FH_HAS_NEON
#include <arm_neon.h>

#define WIDE(name) neon_##name
#define WIDE_SIMD FH_SIMD_NEON
#define WIDE_LANES 4U
#define WIDE_ENTRY static
#define WIDE_FUNCTION static WIDE_INLINE

typedef float32x4_t neon_floats;
typedef uint32x4_t neon_mask;
typedef uint32_t neon_order;

WIDE_FUNCTION wide neon_all(float a) { return vdupq_n_f32(a); }
WIDE_FUNCTION wide neon_load(const float *from) { return vld1q_f32(from); }
WIDE_FUNCTION void neon_store(float *to, wide a) { vst1q_f32(to, a); }
WIDE_FUNCTION wide neon_add(wide a, wide b) { return vaddq_f32(a, b); }
WIDE_FUNCTION wide neon_sub(wide a, wide b) { return vsubq_f32(a, b); }
WIDE_FUNCTION wide neon_mul(wide a, wide b) { return vmulq_f32(a, b); }
WIDE_FUNCTION wide neon_div(wide a, wide b) { return vdivq_f32(a, b); }
WIDE_FUNCTION wide neon_sqrt(wide a) { return vsqrtq_f32(a); }
/* Not vminq and vmaxq, which order the two zeros where x86 does not. */
WIDE_FUNCTION wide neon_min(wide a, wide b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
WIDE_FUNCTION wide neon_max(wide a, wide b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
WIDE_FUNCTION wide_mask neon_less(wide a, wide b) { return vcltq_f32(a, b); }
WIDE_FUNCTION wide_mask neon_at_most(wide a, wide b) { return vcleq_f32(a, b); }
WIDE_FUNCTION wide_mask neon_both(wide_mask a, wide_mask b) { return vandq_u32(a, b); }
WIDE_FUNCTION wide_mask neon_either(wide_mask a, wide_mask b) { return vorrq_u32(a, b); }
WIDE_FUNCTION wide neon_pick(wide_mask mask, wide a, wide b) { return vbslq_f32(mask, a, b); }
WIDE_FUNCTION float neon_least(wide a) { return vminvq_f32(a); }
WIDE_FUNCTION uint32_t neon_count(uint32_t bits) { return count_of_four_bits(bits); }
WIDE_FUNCTION uint32_t neon_order_of(uint32_t bits) { return order_of_four(bits); }
WIDE_FUNCTION void neon_pack(void *to, const void *from, uint32_t order) { pack_four(to, from, order); }

WIDE_FUNCTION uint32_t neon_bits(wide_mask mask) {
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}

WIDE_FUNCTION uint32_t neon_top_bits(const uint32_t *from) {
    return neon_bits(vtstq_u32(vld1q_u32(from), vdupq_n_u32(0x80000000U)));
}

#include "geometry/kernel_body.h"

const kernel *fh_kernel_neon(void) { return &neon_kernel; }
#endif
