/* The one source of the kernel. It has no include guard: each wide_*.c includes it for its own instruction set. */

#define wide3 WIDE(vectors)
#define w3_all WIDE(all3)
#define w3_load WIDE(load3)
#define w3_store WIDE(store3)
#define w3_sub WIDE(sub3)
#define w3_scale WIDE(scale3)
#define w3_dot WIDE(dot3)
#define w3_cross WIDE(cross3)
#define w3_pick WIDE(pick3)

typedef struct wide3 {
    wide x, y, z;
} wide3;

WIDE_FUNCTION wide3 w3_all(fh_vec3 a) { return (wide3){w_all(a.x), w_all(a.y), w_all(a.z)}; }
WIDE_FUNCTION wide3 w3_sub(wide3 a, wide3 b) { return (wide3){w_sub(a.x, b.x), w_sub(a.y, b.y), w_sub(a.z, b.z)}; }
WIDE_FUNCTION wide3 w3_scale(wide3 a, wide s) { return (wide3){w_mul(a.x, s), w_mul(a.y, s), w_mul(a.z, s)}; }
WIDE_FUNCTION wide w3_dot(wide3 a, wide3 b) { return w_add(w_add(w_mul(a.x, b.x), w_mul(a.y, b.y)), w_mul(a.z, b.z)); }

WIDE_FUNCTION wide3 w3_load(float (*rows)[BATCH_ROOM], uint32_t at) {
    return (wide3){w_load(rows[0] + at), w_load(rows[1] + at), w_load(rows[2] + at)};
}

WIDE_FUNCTION void w3_store(float (*rows)[BATCH_ROOM], uint32_t at, wide3 a) {
    w_store(rows[0] + at, a.x);
    w_store(rows[1] + at, a.y);
    w_store(rows[2] + at, a.z);
}

WIDE_FUNCTION wide3 w3_cross(wide3 a, wide3 b) {
    return (wide3){w_sub(w_mul(a.y, b.z), w_mul(a.z, b.y)), w_sub(w_mul(a.z, b.x), w_mul(a.x, b.z)),
                   w_sub(w_mul(a.x, b.y), w_mul(a.y, b.x))};
}

WIDE_FUNCTION wide3 w3_pick(wide_mask mask, wide3 a, wide3 b) {
    return (wide3){w_pick(mask, a.x, b.x), w_pick(mask, a.y, b.y), w_pick(mask, a.z, b.z)};
}

#include "geometry/kernel_collect.h"
#include "geometry/kernel_distance.h"
#include "geometry/kernel_planes.h"
/* It uses the three above. */
#include "geometry/kernel_list.h"

static const kernel WIDE(kernel) = {WIDE_SIMD,         WIDE(collect),        WIDE(place),
                                    WIDE(find_planes), WIDE(collect_places), WIDE(make_list),
                                    WIDE(cull_list),   WIDE(collect_listed), WIDE(fetch_listed)};

#undef WIDE
#undef WIDE_SIMD
#undef WIDE_LANES
#undef WIDE_ENTRY
#undef WIDE_FUNCTION
