/* Fits the library's upright capsule to a body's own collision shapes. */
#ifndef FOOTHOLD_GODOT_FIT_H
#define FOOTHOLD_GODOT_FIT_H

#include "world/shapes.h"

/* The library keeps a gap of a 48th of the radius. */
#define RADIUS_PER_REACH (48.0F / 49)

/* The enabled shapes, in the body's own space. */
typedef struct outline {
    uint32_t count; /* Without rays. */
    box all;
    box largest;
    shape_type largest_type;
    int64_t largest_index;
} outline;

/* What an outline was made from, so that it is made again only when that changes. */
typedef struct own_shapes {
    struct own_shape {
        shape *shape;
        uint64_t revision;
        transform local;
        bool disabled;
    } * items;
    int64_t count;
    holders holders;
    outline outline;
} own_shapes;

typedef struct fit {
    float radius, height;
    fh_vec3 up;
    fh_vec3 to_feet; /* From the body's origin. */
    bool is_flat;    /* Its sole and its top are. */
    bool is_exact;   /* The capsule is as wide and as tall as the shapes. */
} fit;

void own_shapes_read(own_shapes *own, shape_store *store, gd_object *node, uint64_t rid);
void own_shapes_clear(own_shapes *own, const shape_store *store);
/* The capsule and the gap that the library keeps round it together make the shape grown by `margin`. A floating body's
 * capsule lies along its longest side, and any other's along `up`. False if there is nothing to fit it to. */
bool fit_capsule(const outline *shapes, const basis *turn, fh_vec3 up, bool floats, float margin, fit *fitted);

#endif
