/* The kernel in WebAssembly's 128-bit SIMD, for a build with -msimd128. */
#include "geometry/wide.h"

#ifdef FH_HAS_WASM_SIMD
#include <wasm_simd128.h>

#define WIDE(name) simd128_##name
#define WIDE_SIMD FH_SIMD_WASM
#define WIDE_LANES 4U
#define WIDE_ENTRY static
#define WIDE_FUNCTION static WIDE_INLINE

typedef v128_t simd128_floats;
typedef v128_t simd128_mask;
typedef v128_t simd128_order;

WIDE_FUNCTION wide simd128_all(float a) { return wasm_f32x4_splat(a); }
WIDE_FUNCTION wide simd128_load(const float *from) { return wasm_v128_load(from); }
WIDE_FUNCTION void simd128_store(float *to, wide a) { wasm_v128_store(to, a); }
WIDE_FUNCTION wide simd128_add(wide a, wide b) { return wasm_f32x4_add(a, b); }
WIDE_FUNCTION wide simd128_sub(wide a, wide b) { return wasm_f32x4_sub(a, b); }
WIDE_FUNCTION wide simd128_mul(wide a, wide b) { return wasm_f32x4_mul(a, b); }
WIDE_FUNCTION wide simd128_div(wide a, wide b) { return wasm_f32x4_div(a, b); }
WIDE_FUNCTION wide simd128_sqrt(wide a) { return wasm_f32x4_sqrt(a); }
/* pmin and pmax give their first argument on a tie, and x86 gives its second. */
WIDE_FUNCTION wide simd128_min(wide a, wide b) { return wasm_f32x4_pmin(b, a); }
WIDE_FUNCTION wide simd128_max(wide a, wide b) { return wasm_f32x4_pmax(b, a); }
WIDE_FUNCTION wide_mask simd128_less(wide a, wide b) { return wasm_f32x4_lt(a, b); }
WIDE_FUNCTION wide_mask simd128_at_most(wide a, wide b) { return wasm_f32x4_le(a, b); }
WIDE_FUNCTION wide_mask simd128_both(wide_mask a, wide_mask b) { return wasm_v128_and(a, b); }
WIDE_FUNCTION wide_mask simd128_either(wide_mask a, wide_mask b) { return wasm_v128_or(a, b); }
WIDE_FUNCTION wide simd128_pick(wide_mask mask, wide a, wide b) { return wasm_v128_bitselect(a, b, mask); }
WIDE_FUNCTION uint32_t simd128_bits(wide_mask mask) { return (uint32_t)wasm_i32x4_bitmask(mask); }
WIDE_FUNCTION uint32_t simd128_top_bits(const uint32_t *from) { return simd128_bits(wasm_v128_load(from)); }
WIDE_FUNCTION uint32_t simd128_count(uint32_t bits) { return count_of_four_bits(bits); }

WIDE_FUNCTION float simd128_least(wide a) {
    a = simd128_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wasm_f32x4_extract_lane(simd128_min(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2)), 0);
}

/* The indices of the four bytes of each lane that is kept. */
WIDE_FUNCTION wide_order simd128_order_of(uint32_t bits) {
    v128_t firsts = wasm_i32x4_splat((int32_t)(4 * order_of_four(bits)));
    firsts = wasm_i8x16_shuffle(firsts, firsts, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
    return wasm_i8x16_add(firsts, wasm_i32x4_splat(0x03020100));
}

WIDE_FUNCTION void simd128_pack(void *to, const void *from, wide_order order) {
    wasm_v128_store(to, wasm_i8x16_swizzle(wasm_v128_load(from), order));
}

#include "geometry/kernel_body.h"

const kernel *fh_kernel_wasm(void) { return &simd128_kernel; }
#endif
