/* Seeded walls of blocks that do not line up. Each faces -X, with its face at about x = WALL_X. */
#ifndef FOOTHOLD_TESTS_MASONRY_H
#define FOOTHOLD_TESTS_MASONRY_H

#include "stage.h"

#define WALL_X 2
/* The most that a block stands back from WALL_X, that its top is above the wall's height, and that it is from the next.
 */
#define UNEVENNESS 0.08
/* How many walls a walk tries in each variant. */
#define SEED_COUNT 2

typedef struct masonry {
    double height;
    double from_z, to_z;
    int courses; /* Rows of blocks, one on the other. */
} masonry;

/* A different seed for each variant and each `round`. */
uint64_t seed_of(const stage *s, int round);
double draw(uint64_t *seed, double low, double high);
/* Takes every part and walker off the stage, and adds a floor. */
void begin_again(stage *s);
void add_masonry(stage *s, masonry wall, uint64_t *seed);
/* From now on, all that has been built but the floor moves at this velocity. */
void set_wall_moving(stage *s, fh_pos velocity);
void run_until(stage *s, const walker *w, fh_animation animation);
/* Runs, and fails on any tick with another animation. Returns the seconds that it took. */
double run_in(stage *s, const walker *w, fh_animation animation, double seconds);

#endif
