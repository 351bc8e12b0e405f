/* The thin layer that the kernel is written in. A wide_*.c file defines WIDE(name), WIDE_SIMD, WIDE_LANES,
 * WIDE_ENTRY, WIDE_FUNCTION and these operations for one instruction set, then includes kernel_body.h.
 *
 * Each operation rounds as the scalar one does. min and max are `a < b ? a : b` and `a > b ? a : b`. */
#ifndef FOOTHOLD_GEOMETRY_WIDE_H
#define FOOTHOLD_GEOMETRY_WIDE_H

#include "geometry/bits.h"
#include "geometry/kernel.h"

#include <string.h>

#define wide WIDE(floats)
#define wide_mask WIDE(mask)
#define wide_order WIDE(order)

#define w_all WIDE(all)
#define w_load WIDE(load)
#define w_store WIDE(store)
#define w_add WIDE(add)
#define w_sub WIDE(sub)
#define w_mul WIDE(mul)
#define w_div WIDE(div)
#define w_sqrt WIDE(sqrt)
#define w_min WIDE(min)
#define w_max WIDE(max)
#define w_less WIDE(less)
#define w_at_most WIDE(at_most)
#define w_both WIDE(both)
#define w_either WIDE(either)
#define w_pick WIDE(pick)         /* mask ? a : b */
#define w_bits WIDE(bits)         /* One bit for each lane of a mask. */
#define w_top_bits WIDE(top_bits) /* The same for the top bits of 32-bit integers in memory. */
#define w_count WIDE(count)       /* How many of those bits are set. */
#define w_least WIDE(least)       /* The least of the lanes. */
#define w_order_of WIDE(order_of) /* Prepares w_pack for the lanes with these bits. */
#define w_pack WIDE(pack)         /* Copies those 32-bit lanes, closed up. It may write all WIDE_LANES. */

#if defined(__GNUC__) || defined(__clang__)
#define WIDE_INLINE inline __attribute__((always_inline))
#else
#define WIDE_INLINE __forceinline
#endif

static WIDE_INLINE uint32_t count_of_four_bits(uint32_t bits) {
    return (uint32_t)(0x4332322132212110ULL >> (4 * bits)) & 7U;
}

/* The indices of the set bits among four, one to a byte. */
static WIDE_INLINE uint32_t order_of_four(uint32_t bits) {
    static const uint32_t orders[16] = {0, 0,      1,      0x0100,   2,      0x0200,   0x0201,   0x020100,
                                        3, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100};
    return orders[bits];
}

static WIDE_INLINE void pack_four(void *to, const void *from, uint32_t order) {
    for (size_t lane = 0; lane < 4; lane++, order >>= 8) {
        memcpy((char *)to + 4 * lane, (const char *)from + (size_t)4 * (order & 3U), 4);
    }
}

#endif
