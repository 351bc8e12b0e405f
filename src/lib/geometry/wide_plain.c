/* The kernel in plain C, one triangle at a time. */
#include "geometry/wide.h"

#define WIDE(name) plain_##name
#define WIDE_SIMD FH_SIMD_NONE
#define WIDE_LANES 1U
#define WIDE_ENTRY static
#define WIDE_FUNCTION static WIDE_INLINE

typedef float plain_floats;
typedef bool plain_mask;
typedef uint32_t plain_order;

WIDE_FUNCTION float plain_all(float a) { return a; }
WIDE_FUNCTION float plain_load(const float *from) { return *from; }
WIDE_FUNCTION void plain_store(float *to, float a) { *to = a; }
WIDE_FUNCTION float plain_add(float a, float b) { return a + b; }
WIDE_FUNCTION float plain_sub(float a, float b) { return a - b; }
WIDE_FUNCTION float plain_mul(float a, float b) { return a * b; }
WIDE_FUNCTION float plain_div(float a, float b) { return a / b; }
WIDE_FUNCTION float plain_min(float a, float b) { return min_float(a, b); }
WIDE_FUNCTION float plain_max(float a, float b) { return max_float(a, b); }
WIDE_FUNCTION float plain_sqrt(float a) { return sqrtf(a); }
WIDE_FUNCTION bool plain_less(float a, float b) { return a < b; }
WIDE_FUNCTION bool plain_at_most(float a, float b) { return a <= b; }
WIDE_FUNCTION bool plain_both(bool a, bool b) { return a && b; }
WIDE_FUNCTION bool plain_either(bool a, bool b) { return a || b; }
WIDE_FUNCTION float plain_pick(bool mask, float a, float b) { return mask ? a : b; }
WIDE_FUNCTION uint32_t plain_bits(bool mask) { return mask; }
WIDE_FUNCTION uint32_t plain_top_bits(const uint32_t *from) { return *from >> 31; }
WIDE_FUNCTION float plain_least(float a) { return a; }
WIDE_FUNCTION uint32_t plain_count(uint32_t bits) { return bits; }
WIDE_FUNCTION uint32_t plain_order_of(uint32_t bits) { return bits; }
WIDE_FUNCTION void plain_pack(void *to, const void *from, uint32_t order) {
    if (order) {
        memcpy(to, from, 4);
    }
}

#include "geometry/kernel_body.h"

const kernel *fh_kernel_plain(void) { return &plain_kernel; }
