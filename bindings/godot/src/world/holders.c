#include "world/holders.h"

#include <string.h>

/* For up to this many shapes, Godot's own search is quicker than listing the owners. */
#define FEW_SHAPES 8

void holders_clear(holders *h) {
    engine_release(TYPE(PACKED_INT32_ARRAY), &h->ids);
    release(h->by_shape);
    *h = (holders){0};
}

void holders_read(holders *h, gd_object *node, int64_t shape_count, bool anew) {
    if (!anew && shape_count == h->shape_count && shape_count <= FEW_SHAPES && h->holds_all) {
        for (int64_t shape = 0; shape < shape_count; shape++) {
            h->by_shape[shape] = gd_CollisionObject3D_shape_find_owner(node, shape);
        }
        return;
    }
    gd_packed ids = gd_CollisionObject3D_get_shape_owners(node);
    int64_t count = gd_PackedInt32Array_size(&ids);
    if (!anew && shape_count == h->shape_count && count == gd_PackedInt32Array_size(&h->ids) &&
        (count == 0 || memcmp(ids.items, h->ids.items, (size_t)count * sizeof(int32_t)) == 0)) {
        engine_release(TYPE(PACKED_INT32_ARRAY), &ids);
        return;
    }
    holders_clear(h);
    *h = (holders){ids, allocate((size_t)shape_count * sizeof *h->by_shape), shape_count, false};
    int64_t held = 0;
    for (int64_t shape = 0; shape < shape_count; shape++) {
        h->by_shape[shape] = NO_HOLDER;
    }
    for (const int32_t *id = ids.items; count-- > 0; id++) {
        for (int64_t i = gd_CollisionObject3D_shape_owner_get_shape_count(node, *id); i-- > 0;) {
            int64_t shape = gd_CollisionObject3D_shape_owner_get_shape_index(node, *id, i);
            if (shape < shape_count) {
                h->by_shape[shape] = *id;
                held++;
            }
        }
    }
    h->holds_all = held == shape_count;
}
