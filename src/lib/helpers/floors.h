/* The triangles that a character might start on, in a frame where its up is +Y. */
#ifndef FOOTHOLD_HELPERS_FLOORS_H
#define FOOTHOLD_HELPERS_FLOORS_H

#include "foothold/start.h"
#include "world/world.h"

typedef struct level_floors {
    const fh_world *world;
    exact_rotation frame; /* Turns +Y to up. */
    uint32_t *colliders;  /* Their indices, in order of key. */
    uint32_t count;
    fh_triangle *triangles; /* Room for those of any one of them. */
    bounds box;             /* Zeros if there are none. */
} level_floors;

/* Whether the collider stays where it is, and leaves alone whoever stands on it. */
bool fh_is_floor(const fh_world *world, const fh_start_def *def, uint32_t index);

/* False if memory runs out. They must be released then too. */
bool fh_floors_find(level_floors *floors, const fh_world *world, const fh_start_def *def, fh_quat to_up);
void fh_floors_release(level_floors *floors);

/* `winding` is 1, or -1 if a mirroring has turned the triangle inside out. */
typedef void (*floor_visitor_fn)(const fh_pos corners[3], double winding, void *context);
/* Gives every triangle, steep ones too. */
void fh_floors_visit(const level_floors *floors, floor_visitor_fn visit, void *context);

#endif
