/* Finds where a character can start in a level that does not say. */
#ifndef FOOTHOLD_START_H
#define FOOTHOLD_START_H

#include "foothold/mover.h"
#include "foothold/query.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fh_start_def {
    fh_mover_settings settings; /* Of who is to start there. */
    double kill_height;         /* -FH_MAX_COORDINATE. No floor below this height, along `up`, is chosen. */
    /* Null. Asked whether a collider may be the floor: refuse those that are going to move. Its mover is zeros. */
    fh_filter_fn accept;
    void *context;
} fh_start_def;

typedef struct fh_start {
    fh_pos position; /* Of the feet. */
    float yaw;       /* As a character's. It faces the longest way that can be walked. */
    bool on_floor;   /* If not, no floor has room to stand, and the position is above the middle of the level. */
} fh_start;

FH_API fh_start_def fh_default_start_def(void);
/* Chooses open floor, and prefers it low, central and with room to jump. It keeps clear of water, movers, conveyors,
 * launch pads and colliders that are moving. It walks a mover of its own, and leaves the world as it was. A null `def`
 * means the default. */
FH_API fh_result fh_world_find_start(fh_world *world, const fh_start_def *def, fh_start *start);

#ifdef __cplusplus
}
#endif

#endif
