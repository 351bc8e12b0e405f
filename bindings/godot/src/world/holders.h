/* Which of a CollisionObject3D's shape owners holds each of its body's shapes. Godot answers that by searching them
 * all, which is too slow for a body of thousands. */
#ifndef FOOTHOLD_GODOT_HOLDERS_H
#define FOOTHOLD_GODOT_HOLDERS_H

#include "engine/engine.h"

#define NO_HOLDER (-1)

/* All zeros is empty. */
typedef struct holders {
    gd_packed ids;
    int64_t *by_shape;
    int64_t shape_count;
    bool holds_all;
} holders;

/* Call it before asking, whenever the node may have changed, and with `anew` if one of its shapes has. */
void holders_read(holders *h, gd_object *node, int64_t shape_count, bool anew);
void holders_clear(holders *h);

/* NO_HOLDER for a shape that a script added through the server. */
static inline int64_t holder_of(const holders *h, int64_t shape) {
    return shape < h->shape_count ? h->by_shape[shape] : NO_HOLDER;
}

#endif
