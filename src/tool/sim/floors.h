/* The triangles of a scene that a character might start on, in a frame where its up is +Y. */
#ifndef SIM_FLOORS_H
#define SIM_FLOORS_H

#include "sim/simulation.h"

/* The images of X, Y and Z, and of the origin. Doubles keep a far place exact. */
struct placement {
    fh_pos axes[3], origin;
};

struct placement placement_of_rotation(fh_quat rotation);
fh_pos placement_apply(const struct placement *placement, fh_pos point);

struct floors {
    const struct simulation *simulation;
    struct placement from_world;
    fh_pos lower, upper; /* Their bounds, which are zeros if there are none. */
};

/* Whether it stays where it is, and leaves alone whoever stands on it. */
bool floors_include(const struct scene_object *object);
/* `frame` turns +Y to the character's up. */
struct floors floors_of(const struct simulation *simulation, fh_quat frame);

/* `winding` is 1, or -1 if a mirroring has turned the triangle inside out. */
typedef void floor_visitor(const fh_pos corners[3], double winding, void *context);
/* Gives every triangle, steep ones too. False if there is no memory. */
bool floors_visit(const struct floors *floors, floor_visitor *visit, void *context);

#endif
