/* The world as lines and triangles, for your own renderer. It is a query: any thread may ask between steps. */
#ifndef FOOTHOLD_DEBUG_H
#define FOOTHOLD_DEBUG_H

#include "foothold/query.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fh_debug_kind {
    FH_DEBUG_COLLIDER = 0,
    FH_DEBUG_TRIGGER = 1,
    FH_DEBUG_MOVER = 2,   /* The lines of its capsule. */
    FH_DEBUG_CONTACT = 3, /* A line from a mover's contact, along the normal, as long as its radius. */
    FH_DEBUG_GROUND = 4   /* The same from its ground, twice as long. */
} fh_debug_kind;

typedef struct fh_debug_item {
    fh_debug_kind kind;
    fh_collider_id collider; /* What it belongs to. One of `collider` and `mover` is set, and the other is zeros. */
    fh_mover_id mover;
    uint32_t triangle;
    fh_vec3 normal;       /* Of a collider's or trigger's triangle, on its anticlockwise side. Else zero. */
    uint32_t point_count; /* 2 for a line, or 3 for a triangle. */
    fh_pos points[3];
} fh_debug_item;

/* It may read the world, but not change it. The items come in no fixed order. */
typedef void (*fh_debug_fn)(const fh_debug_item *item, void *context);

typedef struct fh_debug_draw {
    fh_debug_fn draw;
    void *context;
    fh_pos center;  /* 0 0 0 */
    double reach;   /* All the world. What is further than this from `center` along an axis may be left out. */
    bool wireframe; /* false. If set, each triangle comes as three lines. */
} fh_debug_draw;

FH_API fh_debug_draw fh_default_debug_draw(void);
/* Draws what the filter accepts. Here a null filter accepts triggers too. */
FH_API fh_result fh_world_draw(const fh_world *world, const fh_debug_draw *draw, const fh_filter *filter);

#ifdef __cplusplus
}
#endif

#endif
