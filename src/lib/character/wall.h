/* What the modes know about walls that are built of pieces. */
#ifndef FOOTHOLD_CHARACTER_WALL_H
#define FOOTHOLD_CHARACTER_WALL_H

#include "foothold/mode.h"
#include "geometry/vec.h"

/* A piece of a wall may stand out from the next, or back from it, by this much. They are still one wall. */
#define JOINT_PER_RADIUS 0.5F

static inline fh_filter colliders_only(const fh_mode_step *step) {
    fh_filter filter = step->filter;
    filter.kinds = FH_QUERY_COLLIDERS;
    return filter;
}

/* The step as it would be if the character stood `offset` from where it does. */
static inline fh_mode_step moved_by(const fh_mode_step *step, fh_vec3 offset) {
    fh_mode_step moved = *step;
    moved.capsule.feet = pos_offset(moved.capsule.feet, offset);
    return moved;
}

/* The horizontal direction in which a wall faces, where a cast of the capsule has met it. On the edge of a joint the
 * contact's own normal leans along the wall, and this does not. Round an outer corner the two are the same. */
fh_vec3 fh_wall_facing(const fh_mode_step *step, const fh_hit *contact);

#endif
