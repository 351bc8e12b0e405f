/* The world that the stored snapshots of version 2 are of. Changing its keys or shapes makes them foreign. */
#ifndef FOOTHOLD_TESTS_SAMPLE_H
#define FOOTHOLD_TESTS_SAMPLE_H

#include "listing.h"

enum sample_key {
    SAMPLE_FLOOR = 1, /* Fixed, as are the next three. There is one of each kind of shape. */
    SAMPLE_MESH,
    SAMPLE_HULL,
    SAMPLE_HILL,
    SAMPLE_WALL,
    SAMPLE_LIFT,
    SAMPLE_POOL,
    SAMPLE_HERO = 11, /* The character's snapshot is of this one. */
    SAMPLE_TUNED,
    SAMPLE_PLAIN,
    SAMPLE_MOVER
};

/* As it is before anything has happened in it. */
fh_world *sample_create(void);
/* The format, and all that is in the world's snapshot. */
void sample_list(listing to, const fh_world *world);

#endif
